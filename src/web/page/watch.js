// The watch view: two searches of the puzzle view's puzzle, played side by side at one pace.

import { byId, onSubmit, startPuzzleBox } from "./common.js";
import { Pane } from "./pane.js";
import { board, change, read, readingOf, wishFor } from "./puzzle.js";
import { Work } from "./work.js";

/** It is shown if the board is empty. Both of the first solvers meet dead ends in it, and soon finish. */
const EXAMPLE = {
  puzzle: "......1...7..4..5..9..7...23.6..18..7...9.5...4...3.....8....1....9...6.9...1874.",
  box: "3x3",
};
const FIRST_SOLVERS = ["mrv", "propagation"];

/** A frame that comes later than this, as after a time in a hidden tab, does not jump ahead. */
const LONGEST_FRAME_MS = 250;

const slider = byId("position");
const text = byId("watched");
const work = new Work("watch-error", (words) => (byId("searching").textContent = words));
let panes;
/** The puzzle and solvers that the panes show. */
let shown = null;
/** The request for the next frame, while it plays. */
let frame = null;

export function startWatch(options) {
  panes = FIRST_SOLVERS.map((solver) => Object.assign(new Pane(options, showSearches), { solver }));
  byId("panes").append(...panes.map(({ node }) => node));
  byId("kind").prepend(...options.tiers.map((tier) => new Option(tier)));
  byId("kind").selectedIndex = 0;
  onSubmit(byId("kind-form"), generate);
  onSubmit(byId("watched-form"), () => load({}));
  text.onfocus = () => text.select();
  startPuzzleBox(text);
  byId("play").onclick = () => (frame ? pause() : play());
  byId("restart").onclick = () => stopAt(0);
  byId("back").onclick = () => stopAt(slider.valueAsNumber - 1);
  byId("forward").onclick = () => stopAt(slider.valueAsNumber + 1);
  slider.oninput = () => stopAt(slider.valueAsNumber);
  addEventListener("resize", () => goTo(slider.valueAsNumber));
  matchMedia("(prefers-color-scheme: dark)").onchange = () => goTo(slider.valueAsNumber);
}

/** Shows the view, with any `solvers` that the address names. */
export function enterWatch(solvers) {
  solvers.slice(0, panes.length).forEach((solver, index) => (panes[index].solver = solver));
  if (board.isEmpty && board.side === 9 && !shown) change(EXAMPLE);
  showSearches();
}

export function pause() {
  cancelAnimationFrame(frame);
  frame = null;
  byId("play").textContent = "Play";
  byId("panes").ariaLive = "polite";
}

function play() {
  if (slider.value === slider.max) goTo(0);
  byId("play").textContent = "Pause";
  byId("panes").ariaLive = "off";
  let [position, before] = [slider.valueAsNumber, performance.now()];
  const advance = () => {
    const now = performance.now();
    position += (byId("speed").value * Math.min(now - before, LONGEST_FRAME_MS)) / 1000;
    before = now;
    if (Math.floor(position) > slider.valueAsNumber) goTo(Math.floor(position));
    if (slider.value === slider.max) pause();
    else frame = requestAnimationFrame(advance);
  };
  advance();
}

function stopAt(position) {
  pause();
  goTo(position);
}

function goTo(position) {
  slider.value = position;
  for (const pane of panes) pane.show(slider.valueAsNumber);
}

async function generate() {
  const made = await perform((put) => put("Generating", "puzzle/generate", { side: 9, ...wishFor(byId("kind")) }));
  if (made) take(made.board);
}

async function load(choice) {
  const found = await perform((put) => read(put, text.value, { ...readingOf(text.value), ...choice }));
  if (found) take(found.state);
}

function take(state) {
  change(state);
  showSearches();
}

async function showSearches() {
  const solvers = panes.map(({ solver }) => solver);
  history.replaceState(null, "", `#watch/${solvers.join("/")}`);
  const wanted = JSON.stringify([board.value, solvers]);
  if (wanted === shown) return goTo(slider.valueAsNumber);
  shown = null;
  text.value = board.value.puzzle;
  slider.max = 0;
  for (const pane of panes) pane.clear();
  const trace = (put, solver) => put("Searching", "puzzle/trace", { ...board.value, solver });
  const traceAll = (put) => Promise.all(solvers.map((solver) => trace(put, solver)));
  const traces = await perform(traceAll);
  if (!traces) return;
  shown = wanted;
  panes.forEach((pane, index) => pane.load(board, traces[index]));
  slider.max = Math.max(...traces.map(({ steps }) => steps.length));
  stopAt(0);
}

function perform(task) {
  pause();
  return work.perform(task, load);
}
