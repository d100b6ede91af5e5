// A puzzle's line, as the server writes it, and the candidates of each cell that it stands for.

export const BLANK = ".";

const ALPHABET = "0123456789ABCDEFGHIJKLMNOP";

export const standardSymbols = (side) => ALPHABET.slice(1, side + 1);
export const symbolsFromZero = (side) => ALPHABET.slice(0, side);

/** The symbols of a puzzle's digits, in order. */
export function symbolsOf({ box, symbols }) {
  const [rows, columns] = box.split("x");
  return [...(symbols ?? standardSymbols(rows * columns))];
}

/** A line has a place for each cell. With pencil marks, it has a place for each of the `symbols` in each cell. */
export function candidatesOf(line, symbols) {
  const [places, side] = [[...line], symbols.length];
  if (places.length === side ** 2) return places.map((place) => (place === BLANK ? symbols : [place]));
  const ofCell = (_, cell) => symbols.filter((_, digit) => places[cell * side + digit] !== BLANK);
  return Array.from({ length: side ** 2 }, ofCell);
}

/** Whether any of the `cells` is neither a clue nor open to all the `symbols`. */
export const hasMarks = (cells, symbols) => cells.some(({ length }) => length !== 1 && length !== symbols.length);

export function lineOf(cells, symbols) {
  const places = (candidates) => symbols.map((symbol) => (candidates.includes(symbol) ? symbol : BLANK)).join("");
  const clue = (candidates) => (candidates.length === 1 ? candidates[0] : BLANK);
  return cells.map(hasMarks(cells, symbols) ? places : clue).join("");
}

/** A board's `state` in other `symbols`. Those that both alphabets have stay, so from 1–G to 0–F, G becomes 0. */
export function inSymbols(state, symbols) {
  const [from, to] = [symbolsOf(state), symbolsOf({ ...state, symbols })];
  const [dropped, added] = [from.filter((old) => !to.includes(old)), to.filter((fresh) => !from.includes(fresh))];
  const rename = (symbol) => added[dropped.indexOf(symbol)] ?? symbol;
  const cells = candidatesOf(state.puzzle, from).map((candidates) => candidates.map(rename));
  return { ...state, symbols, puzzle: lineOf(cells, to), guesses: [...(state.guesses ?? "")].map(rename).join("") };
}
