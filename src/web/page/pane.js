// One half of the watch view: a choice of solver, and the board, counts and tree of its search.

import { byId, element, plural, thousands } from "./common.js";
import { Replay, isChoice } from "./replay.js";
import { Tree } from "./tree.js";

/** The value of the solver menu that shows the two menus of switches. */
const SWITCHED = "switched";

export class Pane {
  /** `null` until a search is shown. */
  replay = null;

  constructor({ solvers, inferences, branchings }, onChange) {
    this.node = byId("pane").content.firstElementChild.cloneNode(true);
    this.fields = this.node.elements;
    const menu = (names) => names.map((name) => new Option(name));
    this.fields.solver.append(...menu(solvers.filter(({ traceable }) => traceable).map(({ name }) => name)));
    this.fields.solver.append(new Option("switches…", SWITCHED));
    this.fields.inference.append(...menu(inferences));
    this.fields.branching.append(...menu(branchings));
    this.node.onchange = () => {
      this.#showSwitches();
      onChange();
    };
  }

  get solver() {
    const { solver, inference, branching } = this.fields;
    return solver.value === SWITCHED ? `${inference.value}+${branching.value}` : solver.value;
  }

  /** A name that the menus do not offer is added to them, so that the server can say what is wrong with it. */
  set solver(name) {
    const [, inference, branching] = name.match(/(.*)\+(.*)/) ?? [];
    const wanted = Object.entries(branching ? { solver: SWITCHED, inference, branching } : { solver: name });
    const isOffered = ([field, value]) => [...this.fields[field]].some((option) => option.value === value);
    if (wanted.every(isOffered)) for (const [field, value] of wanted) this.fields[field].value = value;
    else this.fields.solver.add(new Option(name, name, true, true));
    this.#showSwitches();
  }

  #showSwitches() {
    this.#part("switches").hidden = this.fields.solver.value !== SWITCHED;
  }

  #part(name) {
    return this.node.querySelector(`.${name}`);
  }

  clear() {
    this.replay = null;
    this.#part("search").hidden = true;
  }

  /** Takes the server's `trace` of a search of the puzzle on `board`. */
  load({ givens, candidates, symbols, side, boxRows, boxColumns }, trace) {
    const steps = trace.steps.map((index) => trace.records[index]);
    const toDigits = (list) => list.map((symbol) => symbols.indexOf(symbol) + 1);
    const digits = toDigits(givens);
    const labelOf = ({ cell, digit }) => `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}=${symbols[digit - 1]}`;
    Object.assign(this, { symbols, ending: endingOf(trace), tree: new Tree(steps, labelOf) });
    this.replay = new Replay(steps, digits, candidates.map(toDigits), [boxRows, boxColumns]);
    this.cells = digits.map((_, cell) => {
      const parts = ["digit", "candidates"].map((className) => element("span", { className }));
      const node = element("div", {}, ...parts);
      node.toggleAttribute("data-box-top", cell >= side && Math.floor(cell / side) % boxRows === 0);
      node.toggleAttribute("data-box-left", cell % side > 0 && cell % boxColumns === 0);
      return node;
    });
    this.#part("grid").style.setProperty("--side", side);
    this.#part("grid").replaceChildren(...this.cells);
    this.#part("search").hidden = false;
  }

  /** Shows the search after `position` steps, or at its end. */
  show(position) {
    const { replay } = this;
    if (!replay) return;
    replay.seek(position);
    this.#showBoard();
    this.tree.draw(this.#part("tree"), replay.position);
    const { guess, place, eliminate, "dead-end": deadEnds } = replay.counts;
    const counts = { steps: replay.position, guesses: guess, deductions: place + eliminate, "dead-ends": deadEnds };
    for (const [name, count] of Object.entries(counts)) this.#part(name).textContent = thousands(count);
    this.#part("step-text").textContent = replay.step?.text ?? "The search has not begun.";
    this.#part("ending").textContent = replay.position === replay.steps.length ? this.ending : "";
  }

  #showBoard() {
    const { digits, givens, houses, inForce, side, step } = this.replay;
    const chosen = new Set(inForce.filter(isChoice).map(({ cell }) => cell));
    // Beyond 9×9, pencil marks would be too small to read.
    const candidates = side <= 9 ? this.replay.candidates() : [];
    this.cells.forEach((node, cell) => {
      const origin = givens[cell] ? "given" : chosen.has(cell) ? "chosen" : "";
      const role = step?.cell === cell ? `now ${step.event}` : houses[cell].includes(step?.house) ? "cause" : "";
      const isBlocked = step?.event === "dead-end" && role === "cause";
      node.className = `${origin} ${role} ${isBlocked ? "dead-end" : ""}`;
      setText(node.firstChild, this.symbols[digits[cell] - 1] ?? "");
      setText(node.lastChild, this.#pencilMarks(candidates[cell] ?? []));
    });
  }

  /** Three lines of three, in which each digit has its own place. */
  #pencilMarks(digits) {
    const mark = (digit) => (digits.includes(digit) ? this.symbols[digit - 1] : " ");
    return digits.length ? [1, 4, 7].map((first) => mark(first) + mark(first + 1) + mark(first + 2)).join("\n") : "";
  }
}

/** Leaves text that has not changed alone, which saves laying it out again. */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** What to say after the last step that the server sent. */
function endingOf({ steps, whole, seconds }) {
  const guesses = `${thousands(whole.guesses)} ${whole.guesses === 1 ? "guess" : "guesses"}`;
  const totals = `${plural(whole.steps, "step")} and ${guesses}`;
  const ending = {
    solved: `Solved in ${totals}.`,
    unsolvable: `No solution, as shown in ${totals}.`,
    timeout: `The search had not ended after ${seconds} s, with ${totals}.`,
  }[whole.status];
  return whole.steps > steps.length ? `Cut after ${plural(steps.length, "step")}. ${ending}` : ending;
}
