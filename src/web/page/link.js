// The address that holds a position, so that a reload keeps it and it can be shared.

import { queryOf } from "./common.js";

/** The path and query for a board's state. They have `guesses` only if the puzzle is being played. */
export function linkTo({ puzzle, box, symbols, guesses, isPlaying }) {
  if (box === "3x3" && !symbols && puzzle === ".".repeat(81) && !guesses) return "/";
  return `/?${queryOf({ puzzle, box, symbols, guesses: guesses || isPlaying ? guesses : undefined })}`;
}

/** If there is such a link in `text`: its puzzle's line, how to read that, and what has been played. */
export function linkIn(text) {
  const [, query] = text.match(/\?((?:[^\s#]*&)?puzzle=[^\s#]+)/) ?? [];
  if (!query) return null;
  const { puzzle, box, symbols = "standard", guesses } = Object.fromEntries(new URLSearchParams(query));
  return { line: puzzle, reading: { box, symbols }, play: { guesses, isPlaying: guesses !== undefined } };
}
