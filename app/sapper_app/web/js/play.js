// Play mode: the player's moves, hints, one step, and auto-play.

import { analyze } from "./analysis.js";
import { $, press } from "./dom.js";
import { dealt, newGame, opened, outcome, targetsOf } from "./game.js";
import { indexOf, withSymbol } from "./position.js";
import { commit, load, state, update, watch } from "./store.js";

const AUTO_PAUSE_MS = 120;

export const startGame = (size = state.position) => load(newGame(size, $("no-guess").checked));

export const askForHint = () => update({ hinted: state.position, auto: false });

export function flagCell(cell) {
  const { position } = state;
  const symbol = { ".": "F", F: "." }[position.cells[cell]];
  if (symbol && position.game.layout && !outcome(position)) commit(withSymbol(position, [cell], symbol));
}

export const openCell = (cell) =>
  takeTurn(async (position) => opened(await ready(position, cell), targetsOf(position, cell)));

export function listenToPlay() {
  $("no-guess").onchange = () => startGame();
  $("hint").onclick = askForHint;
  $("step").onclick = () => takeTurn(oneStep);
  $("auto").onclick = () => update({ auto: !state.auto });
  $("flagging").onclick = () => update({ flagging: !state.flagging });
  $("chances").onchange = ({ target }) => update({ showChances: target.checked });
  $("analyze-game").onclick = () => load({ ...state.position, game: null });
  watch(["auto"], autoPlay);
  watch(["position", "auto", "flagging"], ({ position, auto, flagging }) => {
    if (!position.game) return;
    for (const id of ["hint", "step", "auto"]) $(id).disabled = Boolean(outcome(position));
    $("no-guess").checked = position.game.noGuess;
    press($("auto"), auto);
    press($("flagging"), flagging);
  });
}

const ready = (position, start) => (position.game.layout ? position : dealt(position, start));

/** Play `turn`, unless the player has moved on while it waited for the service. */
async function takeTurn(turn) {
  const { position } = state;
  if (outcome(position)) return;
  const moved = () => state.position !== position;
  const slow = setTimeout(() => moved() || position.game.layout || update({ notices: ["Dealing the board…"] }), 300);
  try {
    const next = await turn(position);
    if (!moved()) commit(next, { notices: [] });
  } catch (problem) {
    if (!moved()) update({ notices: [problem.message], auto: false });
  } finally {
    clearTimeout(slow);
  }
}

async function played(position, toOpen, toFlag) {
  if (!toOpen.length && !toFlag.length) throw new Error("Sapper found no move in time.");
  const marked = withSymbol(withSymbol(position, toOpen, "."), toFlag, "F");
  return opened(await ready(marked, toOpen[0]), toOpen);
}

/** Do what a hint would say. */
async function oneStep(position) {
  const { steps, safe, mines, move } = await analyze(position, "next");
  const cells = steps.flatMap((step) => step.cells);
  if (!cells.length) return played(position, move ? [move.cell] : [], []);
  return played(position, cells.filter((cell) => safe.has(cell)), cells.filter((cell) => mines.has(cell)));
}

async function allActions(position) {
  const { actions } = (await analyze(position, "none")).answer;
  const cells = (kind) => actions.filter(({ action }) => action === kind).map((place) => indexOf(position, place));
  return played(position, cells("open"), cells("flag"));
}

let autoPlaying = false;

async function autoPlay() {
  if (autoPlaying) return;
  autoPlaying = true;
  while (state.auto && state.position.game && !outcome(state.position)) {
    await takeTurn(allActions);
    await new Promise((resolve) => setTimeout(resolve, AUTO_PAUSE_MS));
  }
  autoPlaying = false;
  update({ auto: false });
}
