// The walk through a 9×9 puzzle's solving path, drawn on the board a step at a time.

import { BLANK } from "./cells.js";
import { byId, plural } from "./common.js";

/** More arrows than this would hide the board. */
const MOST_ARROWS = 40;

/** It has a place for each step, and one for the board after the last. */
const slider = byId("step");
let steps = [];

const isWalking = () => byId("steps-mode").checked;

/** `onMove` is to draw the walk. */
export function startWalk(onMove) {
  const goTo = (index) => {
    slider.value = index;
    onMove();
  };
  const move = (by) => goTo(slider.valueAsNumber + (isWalking() ? by : 0));
  slider.oninput = onMove;
  byId("previous").onclick = () => move(-1);
  byId("next").onclick = () => move(1);
  byId("hardest").onclick = () => {
    const ratings = steps.map(({ ser }) => Number(ser));
    goTo(ratings.indexOf(Math.max(...ratings)));
  };
  addEventListener("keydown", walkByKey, { capture: true });
}

/** The ← and → keys press the buttons, unless the focus is on something that has its own use for them. */
function walkByKey(event) {
  const button = { ArrowLeft: isWalking() && "previous", ArrowRight: "next" }[event.key];
  const fields = isWalking() ? "textarea, select, #step" : "textarea, select, input";
  const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target.matches(fields);
  if (!button || isTaken || byId("steps").closest("[hidden]")) return;
  event.preventDefault();
  event.stopPropagation();
  byId(button).click();
}

export function setWalk(newSteps) {
  steps = newSteps;
  Object.assign(slider, { max: steps.length, value: 0 });
  byId("steps").hidden = byId("steps-mode").disabled = !steps.length;
  drawWalk(null);
}

export function eraseDrawing() {
  for (const id of ["houses", "links"]) byId(id).replaceChildren();
}

/** Shows the slider's step on `board`, as it is before that step. With no board, only says how many there are. */
export function drawWalk(board) {
  const invitation = "Choose Steps to follow them on the board. The ← and → keys then move from step to step.";
  if (!board) return say(plural(steps.length, "step"), { reason: invitation });
  const index = slider.valueAsNumber;
  const symbols = [...board.givens];
  for (const { placed } of steps.slice(0, index)) {
    if (placed) symbols[placed[0]] = board.symbols[placed[1] - 1];
  }
  board.show(symbols);
  const step = steps[index];
  if (step) return say(`Step ${index + 1} of ${steps.length}`, drawStep(board, step));
  const isSolved = !symbols.includes(BLANK);
  const [title, reason] = isSolved ? ["Solved", "Every cell is full."] : ["Unfinished", "No more were found."];
  say(`After ${plural(steps.length, "step")}`, { title, reason });
}

function say(place, words) {
  byId("step-count").textContent = slider.ariaValueText = place;
  showWords(byId("steps"), words);
}

/** Writes a step in a `card`. Only the reason scrolls, so the conclusion is always in sight. */
export function showWords(card, { title = "", reason = "", conclusion = "" }) {
  for (const [part, textContent] of Object.entries({ title, reason, conclusion })) {
    Object.assign(card.querySelector(`.${part}`), { textContent, scrollTop: 0 });
  }
}

/** Draws `step` over what `board` shows, and gives the words to go with it. */
export function drawStep(board, step) {
  const { technique, ser, reason, conclusion, chains } = step;
  drawMarks(board, step);
  // A chain names a house at every other link, and outlines would only hide its arrows.
  const houses = reason.matchAll(chains.length ? /(box) (\d)/g : /(row|column|box) (\d)/g);
  const named = new Map([...houses].map(([name, kind, number]) => [name, house(kind, number, !chains.length)]));
  byId("houses").append(...[...named.values()].flat());
  const arrows = chains.flatMap((chain) =>
    chain.flatMap(({ at, holds, because }) => because.map((cause) => arrow(chain[cause].at, at, holds))),
  );
  const omission = arrows.length > MOST_ARROWS ? `Its ${arrows.length} links are too many to draw as arrows. ` : "";
  if (!omission) byId("links").append(...arrows);
  return { title: `${technique} (${ser})`, reason: omission + reason, conclusion };
}

function drawMarks(board, { marks, cells, placed, removed, chains }) {
  marks.forEach((bits, cell) => board.pencil(cell, board.symbols.filter((_, index) => bits & (1 << index))));
  const highlight = ([cell, digit], kind) => (board.cells[cell].marks.children[digit - 1].className = kind);
  for (const cell of cells) board.cells[cell].node.classList.add("pattern");
  for (const { at, holds } of chains.flat()) highlight(at, holds ? "on" : "off");
  for (const candidate of removed) highlight(candidate, "removed");
  if (placed) {
    highlight(placed, "placed");
    board.cells[placed[0]].node.classList.add("target");
  }
}

/** A part of the drawing over the board, which is 27 pencil marks wide. */
function shape(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

/** A house's outline, and its name if it is a box. Rows and columns have theirs in the margin. */
function house(kind, number, isOutlined) {
  const at = number - 1;
  const box = [9 * (at % 3), 9 * Math.floor(at / 3), 9, 9];
  const [x, y, width, height] = { row: [0, 3 * at, 27, 3], column: [3 * at, 0, 3, 27], box }[kind];
  return [
    ...(isOutlined ? [shape("rect", { x, y, width, height })] : []),
    ...(kind === "box" ? [shape("text", { x: x + 4.5, y: y + 4.5 }, `box ${number}`)] : []),
  ];
}

/** The centre of a pencil mark. */
function centre([cell, digit]) {
  const [row, column] = [Math.floor(cell / 9), cell % 9];
  return [3 * column + ((digit - 1) % 3) + 0.5, 3 * row + Math.floor((digit - 1) / 3) + 0.5];
}

/** A curve from one mark to another, which stops short of both and bows clear of those between. */
function arrow(from, to, isStrong) {
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
  const [gap, bow] = [Math.min(0.5, length / 3), Math.min(1.2, length / 6)];
  const start = [x1 + gap * dx, y1 + gap * dy];
  const middle = [(x1 + x2) / 2 - bow * dy, (y1 + y2) / 2 + bow * dx];
  const end = [x2 - gap * dx, y2 - gap * dy];
  return shape("path", { d: `M${start} Q${middle} ${end}`, class: isStrong ? "" : "weak" });
}
