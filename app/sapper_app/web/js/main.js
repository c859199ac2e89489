// Wires the page together, and opens the position in the link or else the example.

import { followEdits } from "./analysis.js";
import { listenToControls } from "./controls.js";
import { example } from "./example.js";
import { listenToExports } from "./export.js";
import { dealt } from "./game.js";
import { drawGrid } from "./grid.js";
import { listenToImports } from "./import.js";
import { listenToInput } from "./input.js";
import { fromLink, toLink } from "./link.js";
import { drawNotices } from "./notices.js";
import { listenToPlay } from "./play.js";
import { drawSteps } from "./steps.js";
import { load, state, watch } from "./store.js";
import { drawVerdict } from "./verdict.js";

const LINK_PAUSE_MS = 100; // browsers limit how often the address may change

async function openLink() {
  if (!location.hash) return load(example);
  const position = fromLink(location.hash);
  if (!position) return load(example, ["That link is damaged or cut short, so this is the example."]);
  const { game } = position;
  load({ ...position, game: game?.start === undefined ? game : null });
  if (game?.start === undefined) return;
  const shown = state.position;
  // The same seed deals the same layout, unless the link was edited. Failing that, the analysis stays.
  const resumed = await dealt(position, game.start, game.seed).catch(() => null);
  const fits = (symbol, cell) => ".F".includes(symbol) || symbol === resumed.game.layout[cell];
  if (resumed && state.position === shown && [...position.cells].every(fits)) load(resumed);
}

function keepLink() {
  let timer;
  watch(["position"], ({ position }) => {
    clearTimeout(timer);
    const address = position === example && !location.hash ? location.href : toLink(position);
    timer = setTimeout(() => history.replaceState(null, "", address), LINK_PAUSE_MS);
  });
}

// The controls come first: they set the mode, on which the room for the grid depends.
listenToControls();
drawGrid();
drawVerdict();
drawNotices();
drawSteps();
listenToInput();
listenToPlay();
listenToImports();
listenToExports();
followEdits();
keepLink();
addEventListener("hashchange", openLink);
openLink();
