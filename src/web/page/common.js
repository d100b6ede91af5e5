// What the views use: building elements, asking the server, and showing its refusals.

export const byId = (id) => document.getElementById(id);

/** A new element. A child that is a string becomes text, and is never read as HTML. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** A whole number, or a string of digits of any length, with its thousands marked. */
export const thousands = (number) => BigInt(number).toLocaleString("en");

export const plural = (count, noun) => `${thousands(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** The form's names for the studies that `bench` calls otherwise. */
const STUDY_NAMES = { enumeration: "counting", generation: "generating", parallel: "parallel speed-up" };

export const studyName = (name) => STUDY_NAMES[name] ?? name;

/** A message of the server's, which is worded for a terminal, in the words and signs of the page. */
export const plain = (message) =>
  message
    .replace(/`([^`]*)`/g, "“$1”")
    .replace(/:(\d+): /, ", line $1: ")
    .replace(/[a-z]+(?= study)/g, studyName);

/** A query of the `fields` that are defined. */
export const queryOf = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

export function onSubmit(form, handler) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handler();
  });
}

/** Makes the text area `text` hold one puzzle: a paste replaces it, and Enter without Shift submits its form. */
export function startPuzzleBox(text) {
  text.onpaste = () => text.select();
  text.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    text.form.requestSubmit();
  };
}

/** Moves the token from the address to the storage of this origin. An invalid token does not replace the stored one. */
export async function storeToken() {
  const url = new URL(location);
  const token = url.searchParams.get("token");
  if (token === null) return;
  url.searchParams.delete("token");
  history.replaceState(null, "", url);
  const response = await fetch("/api/study", { headers: getAuthorization(token) });
  if (response.ok) localStorage.token = token;
}

const getAuthorization = (token) => (token ? { authorization: `Bearer ${encodeURIComponent(token)}` } : {});

/** The server's response. If there is none, or it is a refusal, this throws the reason. */
export async function request(path, init = {}) {
  const headers = { ...init.headers, ...getAuthorization(localStorage.token) };
  const response = await fetch(path, { ...init, headers }).catch((error) => {
    if (init.signal?.aborted) throw error;
    throw new Error("the server does not answer; is sudoku-lab serve still running?");
  });
  if (response.ok) return response;
  const { error, choices } = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(error), { status: response.status, choices });
}

/** The server's answer, read as JSON. */
export const ask = async (path, init) => (await request(path, init)).json();

/** Shows an error in the element `id`. If it offers other ways to read a puzzle, `retry` gets the one chosen. */
export function showError(id, { message, choices = [] }, retry) {
  function offer({ label, name, value }) {
    const input = element("input", { name, required: true, spellcheck: false, autocapitalize: "off" });
    const field = value ? [] : [element("label", { className: "field" }, label, input)];
    const form = element("form", { className: "row" }, ...field, element("button", {}, value ? label : "Read again"));
    onSubmit(form, () => retry({ [name]: value ?? input.value }));
    return form;
  }
  byId(id).replaceChildren(plain(message), ...choices.map(offer));
  byId(id).scrollIntoView({ block: "nearest" });
}
