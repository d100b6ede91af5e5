// Asking the server about the puzzle on the board, and showing each answer as it comes.

import { byId, element, plain, plural, thousands } from "./common.js";
import { hideHint } from "./hint.js";
import { drawWalk, eraseDrawing, setWalk, startWalk } from "./steps.js";
import { Work } from "./work.js";

const modes = byId("modes").elements.mode;
export const work = new Work("puzzle-error", showStatus);

let board, solvers, reread;
let solution = null;
/** Whether the server has been asked about the puzzle that is on the board. */
let isExamined = false;

/** `onChoice` reads the puzzle again, in a way that an error has offered. */
export function startAnswers(theBoard, theSolvers, onChoice) {
  [board, solvers, reread] = [theBoard, theSolvers, onChoice];
  byId("stop").onclick = () => {
    work.stop();
    byId("doing").textContent = "Stopped.";
  };
  startWalk(() => setMode("steps"));
}

/** Drops every answer, and the work on any more. */
export function forget() {
  work.stop();
  [solution, isExamined] = [null, false];
  setWalk([]);
  for (const id of ["facts", "times"]) byId(id).hidden = true;
  byId("board-help").hidden = false;
  byId("solution-mode").disabled = true;
  setMode();
}

/** Sets what the board shows, which by default is what was typed. */
export function setMode(mode = board.isPlaying ? "guesses" : "givens") {
  modes.value = mode;
  byId("play-mode").disabled = Boolean(board.variant);
  byId("hint").hidden = mode !== "guesses";
  byId("clear").textContent = mode === "guesses" ? "Clear guesses" : "Clear";
  hideHint();
  eraseDrawing();
  board.show(mode === "solution" ? solution : undefined);
  drawWalk(mode === "steps" ? board : null);
}

/** Stands for an answer that is yet to come. */
const pending = (words) => element("span", { className: "pending" }, words);

function showStatus(words) {
  // A screen reader speaks each time that this is set.
  if (byId("doing").textContent !== words) byId("doing").textContent = words;
  if (!words && document.activeElement === byId("stop")) byId("solve").focus({ preventScroll: true });
  byId("stop").hidden = !words;
  if (!words) for (const node of document.querySelectorAll(".pending")) node.replaceWith("stopped");
}

function fact(id, value, ...note) {
  byId(id).textContent = value;
  byId(`${id}-note`).replaceChildren(...note);
}

export function examineOnce() {
  if (!isExamined && !board.isEmpty) examine();
}

/** Asks each question in turn, the quick ones first. */
export function examine({ showsSolution = false, remark = "" } = {}) {
  forget();
  isExamined = true;
  const puzzle = board.value;
  const features = board.variant ? "constraints and " : board.hasMarks ? "pencil marks and " : "";
  const clues = features + plural(board.clues, "clue") + remark;
  work.perform(async (put) => {
    const solved = await put("Solving", "puzzle/solve", puzzle);
    solution = solved.drawing ?? solved.solution;
    byId("board-help").hidden = true;
    byId("facts").hidden = false;
    if (!solution) {
      const isLate = solved.verdict === "timeout";
      fact("count", isLate ? "Unknown" : "None", isLate ? "The search timed out" : `${clues}, which no grid fits`);
      fact("rating", "None", "It needs exactly one solution");
      return;
    }
    byId("solution-mode").disabled = false;
    if (showsSolution) setMode("solution");
    let isCounted = solved.verdict === "unique";
    if (isCounted) fact("count", "Exactly one", clues);
    else fact("count", "At least two", `${clues}; counting `, pending("on…"));
    fact("rating", "Unknown", "Rating ", pending("it…"));
    byId("time-rows").replaceChildren(...solvers.map(({ name }) => timeRow(name, { note: pending("waiting…") })));
    byId("times").hidden = false;

    const count = async (briefly) => {
      const { solutions } = await put("Counting", "puzzle/count", { briefly, ...puzzle });
      if (solutions) fact("count", thousands(solutions), clues);
      else if (!briefly) fact("count", "At least two", `${clues}; counting timed out`);
      return Boolean(solutions);
    };
    showRating(await put("Rating", "puzzle/explain", puzzle));
    isCounted ||= await count(true);
    await timeSolvers(put, puzzle);
    if (!isCounted) await count(false);
  }, reread);
}

function showRating({ rating, unrated, steps }) {
  if (rating) {
    const meaning = "Sudoku Explainer’s ratings of the hardest step, the hardest up to the first digit, and the first";
    fact("rating", `${rating.er}, ${rating.tier}`, `${rating.technique}. ER/EP/ED ${rating.all}: ${meaning}`);
  } else {
    fact("rating", "None", plain(unrated));
  }
  setWalk(steps);
}

async function timeSolvers(put, puzzle) {
  for (const [row, { name, unavailable }] of solvers.entries()) {
    const body = { solver: name, ...puzzle };
    const asked = unavailable ? { note: "unavailable" } : put(`Timing ${name}`, "puzzle/time", body);
    const answer = await Promise.resolve(asked).catch((error) => {
      // A solver may refuse a size, pencil marks or a constraint, which is no reason to leave out the others.
      if (error.status !== 400) throw error;
      return { note: plain(error.message) };
    });
    byId("time-rows").rows[row].replaceWith(timeRow(name, answer));
  }
}

function timeRow(name, { timing, time, limit, note }) {
  let detail = note ?? (timing.status === "timeout" ? `no answer in ${limit}` : `${timing.status}: ${timing.detail}`);
  if (time) {
    // From 100 ns to 10 s.
    detail = element("div", { className: "length" });
    detail.style.width = `${Math.max(1, ((Math.log10(timing.median_ns) - 2) / 8) * 100)}%`;
  }
  const heading = element("th", { scope: "row", className: "name" }, name);
  return element("tr", {}, heading, element("td", {}, time ?? "–"), element("td", {}, detail));
}
