// Questions to the server that take time, and can be hung up on. Hanging up makes the server drop its work too.

import { ask, byId, showError } from "./common.js";

/** The status with which the server refuses work during a study, and how soon to ask again. */
const STUDY_IS_RUNNING = 409;
const RETRY_MS = 1000;

export class Work {
  #controller = new AbortController();

  /** An error goes in the element `errorId`. `showStatus` gets the words for what is being done, and "" at the end. */
  constructor(errorId, showStatus) {
    Object.assign(this, { errorId, showStatus });
  }

  /** Hangs up on any task, and takes away its status and its error. */
  stop() {
    this.#controller.abort();
    this.showStatus("");
    byId(this.errorId).textContent = "";
  }

  /**
   * Runs `task` in place of any earlier one, and gives its result unless it fails or is stopped. The task gets a
   * function `put(doing, path, body)`, which asks the server. If an error offers choices, `retry` gets the one chosen.
   */
  async perform(task, retry) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    try {
      return await task((doing, path, body) => this.#put(doing, path, { method: "POST", signal, ...bodyOf(body) }));
    } catch (error) {
      if (!signal.aborted) showError(this.errorId, error, retry);
    } finally {
      if (!signal.aborted) this.showStatus("");
    }
  }

  async #put(doing, path, init) {
    this.showStatus(`${doing}…`);
    for (;;) {
      try {
        return await ask(`/api/${path}`, init);
      } catch (error) {
        if (error.status !== STUDY_IS_RUNNING || init.signal.aborted) throw error;
      }
      this.showStatus("Waiting for the study to end…");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** A plain object is sent as JSON. Text and bytes are sent as they are. */
function bodyOf(body) {
  if (body.constructor !== Object) return { body };
  return { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
}
