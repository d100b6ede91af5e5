// The Hint button: the next step for what has been played, or the guesses that are wrong.

import { BLANK } from "./cells.js";
import { byId } from "./common.js";
import { drawStep, eraseDrawing, showWords } from "./steps.js";
import { Work } from "./work.js";

const card = byId("hint-card");

/** It is apart from the work on the other answers, which a hint therefore does not stop. */
const work = new Work("hint-error", (words) => (byId("hint-status").textContent = words));

/** The candidates that hints have removed, and the board as it was at the last of them. */
let known = { puzzle: "", guesses: [], removed: [] };

/** Those removals hold as long as the clues are the same and no guess behind them has been taken back. */
function removedFrom({ value, guesses }) {
  const stands = (old, cell) => old === BLANK || old === guesses[cell];
  return known.puzzle === value.puzzle && known.guesses.every(stands) ? known.removed : [];
}

export function hideHint() {
  work.stop();
  showWords(card, {});
  card.hidden = true;
}

export async function showHint(board) {
  const { value, guesses, symbols } = board;
  const entries = guesses.map((guess, cell) => [cell, symbols.indexOf(guess) + 1]).filter(([, digit]) => digit);
  const removed = removedFrom(board);
  card.hidden = false;
  const hint = await work.perform((put) => put("Finding one", "puzzle/hint", { ...value, entries, removed }));
  if (!hint) return;

  const { step, wrong, text } = hint;
  board.show();
  eraseDrawing();
  for (const cell of wrong) board.cells[cell].node.classList.add("clash");
  if (step) {
    known = { puzzle: value.puzzle, guesses, removed: [...removed, ...step.removed] };
    showWords(card, drawStep(board, step));
    const advice = step.placed ? "Type the digit in the green cell to go on." : "Press Hint again for the next step.";
    byId("hint-status").textContent = advice;
  } else {
    showWords(card, { title: wrong.length ? "Something is wrong" : "Finished", conclusion: text });
  }
  card.scrollIntoView({ block: "nearest" });
}
