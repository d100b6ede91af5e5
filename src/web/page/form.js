// The study's form. Each field holds what the user chose, even after a reload, or else the default for the puzzles.

import { byId, element, plain, plural, queryOf, studyName } from "./common.js";
import { Work } from "./work.js";

const LISTS = ["solvers", "also", "tiers", "suites"];
const TYPED = ["boards", "repeats", "timeout", "seed", "clues"];

/** The defaults for grids above 9×9, on which several solvers always run out of time. */
const LARGE_DEFAULTS = { boards: "3", repeats: "1", timeout: "0.5" };

const form = byId("study-form");
const fields = form.elements;
const work = new Work("file-error", (words) => (byId("file-status").textContent = words));
let options;
/** What the server made of the chosen file, with the `reading` that suits it; `null` until then. */
let inspected = null;

/** The value of each field that the user has set, by its key. */
const chosen = JSON.parse(sessionStorage.chosen ?? "{}");
const keyOf = ({ type, name, value }) => (type === "checkbox" ? `${name}=${value}` : name);

export function startForm(theOptions) {
  const { solvers, tiers, suites, most } = (options = theOptions);
  const label = ({ name, summary }) => [element("b", {}, name), element("small", {}, summary ?? "")];
  byId("solvers").append(...solvers.map((solver) => tick("solvers", solver.name, solver.default, ...label(solver))));
  byId("suites").append(...suites.map((suite) => tick("suites", suite.name, true, ...label(suite))));
  byId("tiers").append(...tiers.map((tier) => tick("tiers", tier, true, tier)));
  for (const name of ["boards", "repeats", "timeout"]) fields[name].max = most[name];
  for (const name of ["suites", "scaling"]) byId(`${name}-limit`).textContent = most[name];
  byId("upload-limit").textContent = `${most.upload >> 20} MiB`;
  form.oninput = ({ target }) => {
    if (target === fields.file) return;
    chosen[keyOf(target)] = target.type === "checkbox" ? target.checked : target.value;
    sessionStorage.chosen = JSON.stringify(chosen);
    showFields();
  };
  fields.file.onchange = () => inspect({});
  showFields();
}

function tick(name, value, checked, ...label) {
  const box = element("input", { type: "checkbox", name, value, defaultChecked: checked });
  return element("label", { className: "tick" }, box, element("span", {}, ...label));
}

/** Gives each field its value, and allows only the choices that suit the puzzles. */
function suit({ side = 9, rated = true, refusals = {}, warnings = [] }) {
  for (const name of TYPED) {
    const value = chosen[name] ?? (side > 9 ? LARGE_DEFAULTS[name] : null) ?? fields[name].defaultValue;
    // Setting it needlessly would move the caret.
    if (fields[name].value !== value) fields[name].value = value;
  }
  for (const box of form.querySelectorAll("[type=checkbox]")) box.checked = chosen[keyOf(box)] ?? box.defaultChecked;
  options.solvers.forEach(({ name, summary, unavailable }, index) => {
    const [box, reason] = [fields.solvers[index], unavailable ?? refusals[name]];
    box.disabled = Boolean(reason);
    box.checked &&= !reason;
    box.parentNode.querySelector("small").textContent = (reason ?? summary).replaceAll("`", "");
  });
  const isAllowed = { ser: side === 9, column: rated, clues: true };
  for (const option of fields.rating) option.disabled = !isAllowed[option.value];
  fields.rating.value = [chosen.rating, "ser", "clues"].find((rating) => isAllowed[rating]);
  byId("file-warnings").replaceChildren(...warnings.map((warning) => element("li", {}, plain(warning))));
  byId("file-note").textContent = side === 9 ? "" : `Its puzzles are ${side}×${side}, and only 9×9 ones have a SER.`;
}

/** Shows the fields that the chosen source and studies need. A disabled field is not sent. */
function showFields() {
  const source = (fields.source.value = chosen.source ?? "corpus");
  suit((source === "file" && inspected) || {});
  const hasTiers = source === "corpus" || (source === "file" && fields.rating.value !== "clues");
  const suites = form.querySelector(".uses-suites:checked");
  const groups = { "file-fields": source === "file", "clue-fields": source === "clues", tiers: hasTiers, suites };
  for (const [id, isShown] of Object.entries(groups)) {
    byId(id).hidden = !isShown;
    for (const field of byId(id).querySelectorAll("input, select")) field.disabled = !isShown;
  }
  byId("boards-label").textContent = hasTiers ? "Boards per tier" : "Boards per count";
}

/** Has the server look at the chosen file. Gives its bytes if `reading` suits them, or else shows why not. */
async function inspect(reading) {
  const [file] = fields.file.files;
  inspected = null;
  const look = async (put) => {
    const body = await bytesOf(file);
    const found = await put("Reading the file", `study/inspect?${queryOf({ name: file.name, ...reading })}`, body);
    inspected = { ...found, reading };
    return body;
  };
  const body = file ? await work.perform(look, (choice) => inspect({ ...reading, ...choice })) : work.stop();
  showFields();
  return body;
}

function bytesOf(file) {
  if (file.size > options.most.upload) {
    throw new Error(`the file is over ${byId("upload-limit").textContent}; sudoku-lab bench takes any size`);
  }
  return file.arrayBuffer().catch(() => {
    throw new Error("the file cannot be read; if it has changed, choose it again");
  });
}

function query() {
  const data = new FormData(form);
  const asked = queryOf(data.has("file") ? { name: data.get("file").name, ...inspected?.reading } : {});
  for (const name of LISTS) if (!byId(name)?.hidden) asked.set(name, data.getAll(name));
  for (const name of [...TYPED, "rating"]) if (data.has(name)) asked.set(name, data.get(name));
  return asked;
}

/** The query and the body of the request to run the study, or nothing if its file is at fault. */
export async function submission() {
  if (fields.source.value !== "file") return { query: query() };
  const body = await inspect(inspected?.reading ?? {});
  return body && { query: query(), body };
}

/** A `query` in words. */
export function describe(query) {
  const { solvers, also, tiers, clues, name, boards, repeats } = Object.fromEntries(new URLSearchParams(query));
  const list = (items) => new Intl.ListFormat("en-GB").format(items.match(/[^, ]+/g).map(studyName));
  const source = clues ? `random boards of ${list(clues)} clues` : (name ?? "the built-in corpus");
  const sample = `${Number(boards)} a group, ${plural(Number(repeats), "repeat")}`;
  const others = also ? `; then ${list(also)}` : "";
  return `${list(solvers)} on ${source}${tiers ? ` (${list(tiers)})` : ""}, ${sample}${others}`;
}
