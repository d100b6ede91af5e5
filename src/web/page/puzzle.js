// The puzzle view: getting a puzzle onto the board, and keeping it in the address and the undo history.

import { examine, examineOnce, forget, setMode, startAnswers, work } from "./answers.js";
import { Board } from "./board.js";
import { BLANK, inSymbols, standardSymbols, symbolsFromZero } from "./cells.js";
import { byId, onSubmit, queryOf, startPuzzleBox } from "./common.js";
import { showHint } from "./hint.js";
import { linkIn, linkTo } from "./link.js";

const MOST_TEXT_ROWS = 14;

const wish = byId("generate-form").elements;
const modes = byId("modes").elements.mode;
const text = byId("text");
const enter = () => modes.value === "givens" && solve();
export const board = new Board(byId("board"), byId("drawing"), byId("board-note"), { edit: change, enter, paste });
const [undos, redos] = [[], []];

/** The text box holds the board's own line, unless the user has changed it. */
const isTextNew = () => text.value.trim() !== "" && text.value !== board.value.puzzle;

/** Whether the board is an editable one of this `side`. */
const hasSide = (side) => !board.variant && side === board.side;

/** It is done once the puzzle of the address is on the board. */
export async function startPuzzle({ solvers, tiers }) {
  wish.tier.prepend(...tiers.map((tier) => new Option(tier)));
  wish.tier.selectedIndex = 0;
  wish.side.onchange = () => {
    wish.tier.disabled = wish.side.value !== "9";
    if (board.isEmpty && !isTextNew()) change(emptyBoard());
  };
  wish.alphabet.onchange = () => change(inSymbols(board.state, wish.alphabet.value || undefined));
  onSubmit(byId("generate-form"), generate);
  startTextBox();
  byId("solve").onclick = solve;
  byId("hint").onclick = () => showHint(board);
  byId("clear").onclick = () => change(modes.value === "guesses" ? { ...board.state, guesses: "" } : emptyBoard());
  byId("undo").onclick = () => travel(undos, redos);
  byId("redo").onclick = () => travel(redos, undos);
  addEventListener("keydown", undoByKey);
  byId("modes").onchange = ({ target: { value: mode } }) => {
    if (mode === "givens" || mode === "guesses") board.isPlaying = mode === "guesses";
    setMode(mode);
    saveAddress();
    if (board.isPlaying) examineOnce();
  };
  board.load(emptyBoard());
  startAnswers(board, solvers, (choice) => load({ ...readingOf(text.value), ...choice }));
  await openAddress();
}

function startTextBox() {
  startPuzzleBox(text);
  onSubmit(byId("paste-form"), () => load(readingOf(text.value)));
  text.onfocus = () => isTextNew() || text.select();
  text.oninput = ({ inputType }) => {
    fitText();
    if (inputType === "insertFromPaste") load({});
  };
}

function setText(value) {
  Object.assign(text, { value, scrollLeft: 0 });
  fitText();
}

function fitText() {
  text.rows = Math.min(text.value.split("\n").length, MOST_TEXT_ROWS);
}

/** An empty board of the size that is chosen. If that is the board's size, its boxes and symbols stay. */
function emptyBoard() {
  const side = Number(wish.side.value);
  const puzzle = BLANK.repeat(side * side);
  const rows = [5, 4, 3, 2].find((rows) => rows * rows <= side && side % rows === 0);
  return hasSide(side) ? { ...board.value, puzzle } : { puzzle, box: `${rows}x${side / rows}` };
}

/** Puts a new `state` on the board, as one step to undo. */
export function change(state) {
  const before = board.state;
  restore(state);
  if (linkTo(before) === linkTo(board.state)) return;
  undos.push(before);
  redos.length = 0;
  showHistory();
}

function travel(from, to) {
  if (!from.length) return;
  to.push(board.state);
  restore(from.pop());
  showHistory();
}

function showHistory() {
  byId("undo").ariaDisabled = !undos.length;
  byId("redo").ariaDisabled = !redos.length;
}

function undoByKey(event) {
  if (!(event.ctrlKey || event.metaKey) || byId("puzzle-view").hidden) return;
  const key = event.key.toLowerCase();
  const isOwnText = event.target === text ? isTextNew() : event.target.matches(".error input");
  if (isOwnText || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
}

function restore(state) {
  const before = JSON.stringify(board.value);
  board.load(state);
  // A guess changes none of the answers.
  if (JSON.stringify(board.value) === before) setMode();
  else forget();
  setText(board.isEmpty ? "" : board.value.puzzle);
  showMenus();
  saveAddress();
  if (board.isPlaying && !byId("puzzle-view").hidden) examineOnce();
}

/** Sets the menus to the board's size and symbols. That of the symbols is shown only if there is a choice. */
function showMenus() {
  if (board.variant) {
    wish.alphabet.parentNode.hidden = true;
    return;
  }
  const { side, value: { symbols = "" } } = board;
  if (![...wish.side].some(({ value }) => Number(value) === side)) wish.side.add(new Option(`${side}×${side}`, side));
  wish.side.value = side;
  wish.tier.disabled = side !== 9;
  const range = (alphabet) => `${alphabet[0]} to ${alphabet.at(-1)}`;
  const names = new Map([[symbols, symbols]]).set("", range(standardSymbols(side)));
  if (side > 9) names.set(symbolsFromZero(side), range(symbolsFromZero(side)));
  wish.alphabet.replaceChildren(...[...names].map(([value, name]) => new Option(name, value)));
  wish.alphabet.parentNode.hidden = names.size === 1;
}

export function saveAddress() {
  history.replaceState(null, "", linkTo(board.state) + location.hash);
}

async function openAddress() {
  const link = linkIn(location.search);
  if (!link) return;
  setText(link.line);
  const retry = (choice) => load({ ...link.reading, ...choice });
  const found = await work.perform((put) => read(put, location.search, {}), retry);
  if (found) restore(found.state);
  // The watch view would hide the error, and play another puzzle.
  else if (location.hash.startsWith("#watch")) history.replaceState(null, "", "#puzzle");
}

/** What asks the server for a random puzzle of the tier or suite that the menu `kind` has chosen. */
export function wishFor(kind) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  return kind.disabled ? { seed } : { seed, [kind.querySelector("optgroup :checked") ? "suite" : "tier"]: kind.value };
}

async function generate() {
  const body = { side: Number(wish.side.value), ...wishFor(wish.tier) };
  const made = await work.perform((put) => put("Generating", "puzzle/generate", body));
  if (!made) return;
  change({ ...inSymbols(made.board, hasSide(body.side) ? board.value.symbols : undefined), isPlaying: true });
}

function solve() {
  if (isTextNew()) load(readingOf(text.value), true);
  else examine({ showsSolution: true });
}

function paste(pasted) {
  setText(pasted);
  load({});
}

/** A line does not tell its boxes or its symbols, so one that is typed over the board's own keeps the board's. */
export function readingOf(line) {
  const { puzzle, box, symbols } = board.value;
  if (line === puzzle) return { box, symbols: symbols ?? "standard" };
  if (board.variant) return {};
  return [...line.trim()].length === [...puzzle].length && !linkIn(line) ? { box, symbols } : {};
}

/** Puts the puzzle of the text box on the board, if `reading` suits it. */
async function load(reading, showsSolution = false) {
  forget();
  const retry = (choice) => load({ ...reading, ...choice }, showsSolution);
  const found = await work.perform((put) => read(put, text.value, reading), retry);
  if (!found) return;
  change(found.state);
  examine({ showsSolution, remark: found.more ? " in the text’s first puzzle" : "" });
}

/** The state of the board that `source` asks for, and whether it holds more puzzles. It may be a shared link. */
export async function read(put, source, reading) {
  const link = linkIn(source);
  const readAs = (choice) =>
    put("Reading", `puzzle/read?${queryOf({ ...link?.reading, ...reading, ...choice })}`, link?.line ?? source);
  const { board: value, more } = await readAs({}).catch((error) => {
    // Setting an empty board to some symbols has already answered the question of which to use.
    const { symbols } = board.value;
    if (board.isEmpty && error.choices?.some((choice) => choice.value === symbols)) return readAs({ symbols });
    throw error;
  });
  const { guesses, isPlaying } = board.state;
  const isSame = linkTo(value) === linkTo(board.value);
  return { state: { ...value, ...(link?.play ?? { guesses: isSame ? guesses : "", isPlaying }) }, more };
}
