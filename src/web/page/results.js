// A finished run: its answer, findings, tables, figures and files.

import { ask, byId, element, plain, plural, request, thousands } from "./common.js";

/** `onError` hears of a download that fails. */
export async function showResults(id, onError) {
  const path = `/api/results/${id}`;
  const summary = await ask(path);
  const { answer, suites, warnings, sections, files } = summary;

  /** A browser gives no reason for a failed download, so this first asks whether the run is still there. */
  function download(event) {
    event.preventDefault();
    const { href, download } = event.currentTarget;
    request(path).then(() => element("a", { href, download }).click(), onError);
  }
  const link = (file, className = "", label = file) =>
    element("a", { href: `${path}/${file}`, download: file, className, onclick: download }, label);

  function figure({ file, description, ...drawings }) {
    // Inline and not an <img>, so that the style sheet can recolour it, and pick the one that suits the screen.
    const svg = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const both = ["wide", "narrow"].map((className) => element("div", { className }, svg(drawings[className])));
    return [element("figure", { role: "img", ariaLabel: description }, ...both), link(file, "save")];
  }

  // As in the report, the first figure goes with the answer.
  const headline = answer.length ? sections.find(({ figures }) => figures.length)?.figures.shift() : null;

  function section({ question, findings, tables, figures: [first, ...others] }) {
    return [
      element("h2", {}, question),
      list("findings", findings),
      ...(first ? figure(first) : []),
      ...others.map((other) => folded(`Figure: ${other.description}`, false, figure(other))),
      ...tables.map((data) => folded(`Table: ${data.title}`, data.main, table(data))),
    ];
  }

  const terms = suites.flatMap(([term, meaning]) => [element("dt", {}, term), element("dd", {}, meaning)]);
  const dataFiles = files.filter((file) => /\.(csv|json)$/.test(file));
  byId("results").replaceChildren(
    element("h2", {}, "Results"),
    ...answer.map((sentence) => element("p", { className: "answer" }, sentence)),
    ...(headline ? figure(headline) : []),
    element("dl", {}, ...terms),
    element("p", {}, extent(summary)),
    element(
      "div",
      { className: "row" },
      link("report.html", "button primary", "Download the report"),
      link("solvers.csv", "button", "Download the times (CSV)"),
    ),
    element("div", { className: "row files" }, ...dataFiles.map((file) => link(file))),
    ...(warnings.length ? [element("h3", {}, "Warnings"), list("warnings", warnings.map(plain))] : []),
    ...sections.flatMap(section),
  );
  byId("results").hidden = false;
}

/** What was timed, and on which puzzles. */
function extent({ data, boards, counts, solver_runs: runs }) {
  const sample = `${plural(runs, "timed run")}, with ${plural(counts.sampled, "puzzle")} from ${data}.`;
  const others = counts.runs > runs ? ` The other studies made ${thousands(counts.runs - runs)} more.` : "";
  return sample + others + (boards ? ` Counting was timed on the boards of ${boards}.` : "");
}

function list(className, items) {
  return element("ul", { className }, ...items.map((item) => element("li", {}, item)));
}

const folded = (title, open, content) => element("details", { open }, element("summary", {}, title), ...content);

function table({ title, key, names, header, rows }) {
  const cell = (tag) => (text, column) => element(tag, { className: column < names ? "name" : "" }, text);
  const row = (tag) => (cells) => element("tr", {}, ...cells.map(cell(tag)));
  const head = element("thead", {}, row("th")(header));
  const body = element("tbody", {}, ...rows.map(row("td")));
  // It scrolls sideways on a narrow screen, by the keyboard too.
  const frame = { className: "scrolls", tabIndex: 0, role: "region", ariaLabel: title };
  return [element("p", { className: "key" }, key), element("div", frame, element("table", {}, head, body))];
}
