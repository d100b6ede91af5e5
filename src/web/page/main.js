// Starts the three views, and shows the one that the address names.

import { examineOnce } from "./answers.js";
import { ask, byId, storeToken } from "./common.js";
import { saveAddress, startPuzzle } from "./puzzle.js";
import { startStudy } from "./study.js";
import { enterWatch, pause, startWatch } from "./watch.js";

const VIEWS = ["study", "puzzle", "watch"];

function showView() {
  const [named, ...solvers] = location.hash.slice(1).split("/").filter(Boolean);
  const shown = VIEWS.includes(named) ? named : !named && location.search ? "puzzle" : "study";
  for (const view of VIEWS) {
    byId(`${view}-view`).hidden = view !== shown;
    byId(`to-${view}`).ariaCurrent = view === shown ? "page" : null;
  }
  if (shown !== named) history.replaceState(null, "", `#${shown}`);
  if (shown === "puzzle") examineOnce();
  if (shown === "watch") enterWatch(solvers);
  else pause();
}

try {
  await storeToken();
  const options = await ask("/api/options");
  startStudy(options);
  startWatch(options);
  await startPuzzle(options);
  // A link to a view, Back and Forward change only the view. The board stays, so the address must hold it again.
  addEventListener("popstate", () => {
    showView();
    saveAddress();
  });
  showView();
} catch (error) {
  byId("page-error").textContent = error.message;
}
