// The study view: starting a run, and following its progress.

import { ask, byId, element, onSubmit, plain, showError, thousands } from "./common.js";
import { describe, startForm, submission } from "./form.js";
import { showResults } from "./results.js";

/** Seldom, because the browser shares the machine with the timed runs. */
const POLL_MS = 500;

const HAS_NO_TOKEN = 403;

let isRunning = false;
let shownResults = null;
let timer;

export function startStudy(options) {
  startForm(options);
  onSubmit(byId("study-form"), () => isRunning || run());
  byId("cancel").onclick = () => follow({ method: "DELETE" });
  follow();
}

async function run() {
  setRunning(true);
  byId("study-error").textContent = "";
  byId("progress").hidden = true;
  try {
    const asked = await submission();
    if (!asked) return setRunning(false);
    showProgress((await ask(`/api/study?${asked.query}`, { method: "POST", body: asked.body })).job);
  } catch (error) {
    setRunning(false);
    // If another tab's study is in the way, this shows it, so that it can be cancelled from here.
    return complain(error);
  }
  await follow();
}

/** Catches up with the server, which `error` may show to have moved on. */
async function complain(error) {
  await follow();
  showError("study-error", error);
}

/** Asks how the run is going, and goes on asking until it ends, whether or not the server answers. */
async function follow(init) {
  try {
    const status = await ask("/api/study", init);
    if (status.results && status.results !== shownResults) await showResults(status.results, complain);
    shownResults = status.results;
    byId("poll-error").textContent = "";
    byId("study-form").hidden = false;
    show(status.job);
  } catch (error) {
    byId("poll-error").textContent = isRunning ? error.message : "";
    if (!isRunning) showError("study-error", error);
    byId("study-form").hidden = error.status === HAS_NO_TOKEN;
  }
  clearTimeout(timer);
  if (isRunning) timer = setTimeout(follow, POLL_MS);
}

function show(job) {
  const wasRunning = isRunning;
  setRunning(["running", "cancelling"].includes(job?.phase));
  // A refusal that was due to the run is out of date once the run has ended.
  if (wasRunning && !isRunning) byId("study-error").textContent = "";
  if (isRunning || wasRunning) showProgress(job);
  const title = job?.phase === "done" ? "Results" : "Results of the last finished run";
  byId("results").querySelector("h2")?.replaceChildren(title);
  if (isRunning || !wasRunning) return;
  if (job?.phase === "done") {
    byId("results").focus({ preventScroll: true });
    byId("results").scrollIntoView();
  } else {
    byId("outcome").scrollIntoView({ block: "nearest" });
  }
}

function setRunning(running) {
  isRunning = running;
  if (!running && document.activeElement === byId("cancel")) byId("run").focus();
  // Not `disabled`, which would take the keyboard's place away.
  byId("run").ariaDisabled = running;
  byId("cancel").hidden = !running;
  byId("outcome").classList.toggle("pinned", running);
}

function showProgress(job) {
  byId("progress").hidden = !job;
  const error = job ? job.error : "the server has restarted, and the run is lost";
  if (error) showError("study-error", { message: error });
  if (!job) return;
  const { phase, done, steps, seconds } = job;
  const endings = { cancelling: "Cancelling…", cancelled: "Cancelled", failed: "Failed", done: "Finished" };
  const stage = endings[phase] ?? plain(job.stage);
  // A screen reader speaks each time that this is set.
  if (byId("stage").textContent !== stage) byId("stage").textContent = stage;
  byId("subject").textContent = describe(job.form);
  const counted = isRunning && steps ? `${thousands(done)} of ${thousands(steps)} · ` : "";
  byId("clock").textContent = `${counted}${seconds.toFixed(isRunning ? 0 : 1)} s`;
  byId("bar").hidden = !isRunning;
  if (steps) byId("bar").value = done / steps;
  else byId("bar").removeAttribute("value");
  // A finished run's warnings are among its results.
  const messages = phase === "done" ? [] : job.messages.map((message) => plain(message.replace(/^warning: /, "")));
  byId("messages").replaceChildren(...messages.map((message) => element("li", {}, message)));
}
