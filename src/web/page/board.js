// The editable board. It is one stop for the Tab key, and the arrow keys move within it.
// For a variant it is hidden, and the server's drawing is shown.

import { BLANK, candidatesOf, hasMarks, lineOf, symbolsOf } from "./cells.js";
import { element } from "./common.js";

const BLANK_KEYS = " .0-_*xX";
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /** The cell that has the focus, or had it last. */
  #cursor = 0;
  /** Whether typing has run off the last cell. */
  #isPastEnd = false;
  /** The box size of `cells`, such as "2x3". */
  #box;

  /** `on` has the handlers `edit(state)`, `enter()` and `paste(text)`. The board writes remarks in `note`. */
  constructor(node, drawing, note, on) {
    Object.assign(this, { node, drawing, note, on });
  }

  /** Takes a `state`, of which `value` is the only part that must be given. */
  load({ puzzle, box, symbols, variant, guesses = "", isPlaying = false, cursor = 0 }) {
    const hadFocus = [this.node, this.drawing].some((node) => node.contains(document.activeElement));
    /** The puzzle in the server's form. */
    this.value = { puzzle, box, symbols };
    /** For a variant: its `drawing`, the names of its `constraints` and the number of its `clues`. */
    this.variant = variant;
    this.node.parentNode.hidden = Boolean(variant);
    this.drawing.hidden = !variant;
    if (variant) {
      Object.assign(this, { hasMarks: false, guesses: [], isPlaying: false });
      if (hadFocus) this.drawing.focus();
      return this.show();
    }
    if (box !== this.#box) this.#makeCells(box);
    this.symbols = symbolsOf(this.value);
    this.candidates = candidatesOf(puzzle, this.symbols);
    this.hasMarks = hasMarks(this.candidates, this.symbols);
    this.givens = this.candidates.map((candidates) => (candidates.length === 1 ? candidates[0] : BLANK));
    const guessed = [...guesses];
    const isGuess = (cell) => this.givens[cell] === BLANK && this.symbols.includes(guessed[cell]);
    this.guesses = this.givens.map((_, cell) => (isGuess(cell) ? guessed[cell] : BLANK));
    /** Whether what is typed is a guess, and not a clue. */
    this.isPlaying = isPlaying;
    const inputMode = /^\d+$/.test(this.symbols.join("")) ? "numeric" : "text";
    for (const { input } of this.cells) input.inputMode = inputMode;
    this.#moveTo(cursor, hadFocus);
    this.show();
  }

  get state() {
    const guesses = this.guesses.join("").replace(/\.+$/, "");
    return { ...this.value, variant: this.variant, guesses, isPlaying: this.isPlaying, cursor: this.#cursor };
  }

  get clues() {
    return this.variant?.clues ?? this.givens.filter((symbol) => symbol !== BLANK).length;
  }

  get isEmpty() {
    return this.clues === 0 && !this.hasMarks && !this.variant;
  }

  /**
   * Shows an `answer`, or else the puzzle and any guesses, and removes every highlight. An answer has a symbol for
   * each cell, or is an SVG document for a variant.
   */
  show(answer) {
    if (this.variant) return this.#showDrawing(answer ?? this.variant.drawing);
    const typed = this.givens.map((given, cell) => (given === BLANK && this.isPlaying ? this.guesses[cell] : given));
    this.shown = [...(answer ?? typed)].map((symbol) => (symbol === BLANK ? "" : symbol));
    this.showsAnswer = Boolean(answer);
    const clashing = this.shown.map((_, index) => this.#clashes(index));
    this.cells.forEach(({ node, input }, index) => {
      input.value = this.shown[index];
      input.ariaInvalid = clashing[index];
      node.classList.toggle("given", this.givens[index] !== BLANK);
      node.classList.toggle("clash", clashing[index]);
      node.classList.remove("pattern", "target");
      this.pencil(index, this.hasMarks && !answer && !this.shown[index] ? this.candidates[index] : []);
    });
    const isFinished = this.isPlaying && !answer && this.shown.every(Boolean);
    const isSolved = isFinished && !clashing.includes(true);
    this.node.classList.toggle("solved", isSolved);
    const ending = isSolved ? "Solved! Every digit is right." : "The grid is full, but the underlined digits clash.";
    this.note.textContent = isFinished ? ending : this.#legend();
  }

  /** Writes `candidates` as the pencil marks of a cell, in which each symbol has its own place. */
  pencil(index, candidates) {
    const mark = (symbol) => element("span", {}, candidates.includes(symbol) ? symbol : "");
    this.cells[index].marks.replaceChildren(...(candidates.length ? this.symbols.map(mark) : []));
  }

  /** `svg` is a document from the library, which escapes all text in it. */
  #showDrawing(svg) {
    this.drawing.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
    this.node.classList.remove("solved");
    const names = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(this.variant.constraints);
    this.note.textContent = `Play and Hint do not take ${names}. To change the puzzle, edit its text.`;
  }

  #legend() {
    if (this.hasMarks) return "A cell may hold only one of its pencil marks.";
    if (this.value.symbols) return `${this.value.symbols} stand for 1 to ${this.side}.`;
    return this.side > 9 ? `A to ${this.symbols.at(-1)} stand for 10 to ${this.side}.` : "";
  }

  #position(index) {
    return [Math.floor(index / this.side), index % this.side];
  }

  /** Whether the cell's digit is shown again in one of its houses, or is none of its pencil marks. */
  #clashes(index) {
    if (!this.shown[index]) return false;
    if (!this.candidates[index].includes(this.shown[index])) return true;
    const houses = (cell) => {
      const [row, column] = this.#position(cell);
      return [row, column, `${Math.floor(row / this.boxRows)} ${Math.floor(column / this.boxColumns)}`];
    };
    const own = houses(index);
    const sees = (other) => other !== index && houses(other).some((house, kind) => house === own[kind]);
    return this.shown.some((symbol, other) => symbol === this.shown[index] && sees(other));
  }

  #makeCells(box) {
    this.#box = box;
    [this.boxRows, this.boxColumns] = box.split("x").map(Number);
    this.side = this.boxRows * this.boxColumns;
    this.cells = Array.from({ length: this.side ** 2 }, (_, index) => this.#makeCell(index));
    this.node.style.setProperty("--side", this.side);
    this.node.style.setProperty("--marks-across", Math.ceil(Math.sqrt(this.side)));
    this.node.replaceChildren(...this.cells.map((cell) => cell.node));
  }

  #makeCell(index) {
    const [row, column] = this.#position(index);
    const input = element("input", {
      ariaLabel: `Row ${row + 1}, column ${column + 1}`,
      autocomplete: "off",
      onfocus: () => this.#moveTo(index, false),
      onclick: () => this.#moveTo(index, false),
      onkeydown: (event) => this.#press(event, index),
      // Phones send no usable key events, so symbols are taken from the text that is entered.
      oninput: (event) => {
        input.value = this.shown[index];
        if (event.data) this.#type([...event.data].at(-1), index);
        else if (event.inputType?.startsWith("delete")) this.#set(index, BLANK);
      },
      onpaste: (event) => {
        event.preventDefault();
        this.on.paste(event.clipboardData.getData("text"));
      },
    });
    const marks = element("div", { className: "marks", ariaHidden: true });
    const node = element("div", { className: "cell" }, marks, input);
    Object.assign(node.dataset, { row: row + 1, column: column + 1 });
    node.classList.toggle("box-top", row % this.boxRows === 0);
    node.classList.toggle("box-left", column % this.boxColumns === 0);
    node.classList.toggle("first-row", row === 0);
    node.classList.toggle("first-column", column === 0);
    return { node, input, marks };
  }

  #press(event, index) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [row, column] = this.#position(index);
    if (event.key in ARROWS) {
      const [down, right] = ARROWS[event.key];
      const wrap = (place) => (place + this.side) % this.side;
      this.#moveTo(wrap(row + down) * this.side + wrap(column + right));
    } else if (event.key === "Home" || event.key === "End") {
      this.#moveTo(row * this.side + (event.key === "Home" ? 0 : this.side - 1));
    } else if (event.key === "Delete") {
      this.#set(index, BLANK);
    } else if (event.key === "Backspace") {
      const staysHere = this.shown[index] || this.showsAnswer || this.isPlaying || this.#isPastEnd;
      this.#moveTo(staysHere ? index : Math.max(index - 1, 0));
      this.#set(this.#cursor, BLANK);
    } else if (event.key === "Enter") {
      this.on.enter();
    } else {
      return;
    }
    event.preventDefault();
  }

  #type(key, index) {
    const symbol = [key, key.toUpperCase(), key.toLowerCase()].find((form) => this.symbols.includes(form));
    if (this.#isPastEnd) {
      this.note.textContent = "That was the last cell. Pick a cell to type more.";
    } else if (!symbol && !BLANK_KEYS.includes(key)) {
      this.note.textContent = `${key} is none of ${this.symbols.join("")}, nor a blank.`;
    } else {
      this.#set(index, symbol ?? BLANK);
      if (this.isPlaying || this.showsAnswer) return;
      if (index + 1 < this.cells.length) this.#moveTo(index + 1);
      else this.#isPastEnd = true;
    }
  }

  #set(index, symbol) {
    if (this.showsAnswer) {
      this.note.textContent = "Choose Clues or Play to type on the board.";
    } else if (!this.isPlaying) {
      const cells = this.candidates.with(index, symbol === BLANK ? this.symbols : [symbol]);
      this.on.edit({ ...this.state, puzzle: lineOf(cells, this.symbols) });
    } else if (this.givens[index] === BLANK) {
      this.on.edit({ ...this.state, guesses: this.guesses.with(index, symbol).join("") });
    } else {
      this.note.textContent = "That is a clue. Choose Clues to change it.";
    }
  }

  #moveTo(index, takesFocus = true) {
    [this.#cursor, this.#isPastEnd] = [index, false];
    this.cells.forEach(({ input }, other) => (input.tabIndex = other === index ? 0 : -1));
    if (takesFocus) this.cells[index].input.focus();
  }
}
