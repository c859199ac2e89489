// Play mode: the player's moves, hints, one step, and auto-play.

import { analyze } from "./analysis.js";
import { $, press } from "./dom.js";
import { dealt, newGame, outcome, played, takenBack } from "./game.js";
import { askForHint, hintMoves } from "./hint.js";
import { hasNeighbours, loadNeighbours } from "./neighbours.js";
import { indexOf, isCovered } from "./position.js";
import { commit, load, modeOf, state, update, watch } from "./store.js";
import { alertTo, isRunning, pause, run, stop } from "./tasks.js";

const AUTO_PAUSE_MS = 120;

let queued = []; // the moves that wait for the board to be dealt
let stepsAsked = 0;

export const startGame = (size = state.position, changes = {}) => load(newGame(size, state.noGuess), [], changes);

/** The player's own move, which takes the game back from auto-play. */
export function playCell(action, cell) {
  stopSapper();
  play([{ action, cell }]);
}

/** The first tap of a game opens, even where a tap places a flag. */
export const tapAction = () => (state.flagging && (state.position.game.layout || queued.length) ? "mark" : "open");

export const takeBack = () => commit(takenBack(state.position));

export function listenToPlay() {
  $("no-guess").onchange = ({ target: { checked: noGuess } }) => {
    const { position } = state;
    update({ noGuess });
    const begun = /\d/.test(position.cells) || queued.length > 0;
    if (!begun) commit({ ...position, game: { ...position.game, noGuess } }, { amend: true });
  };
  $("hint").onclick = askForHint;
  $("step").onclick = () => ++stepsAsked === 1 && takeTurn();
  $("auto").onclick = () => update({ auto: !state.auto });
  $("flagging").onclick = () => update({ flagging: !state.flagging });
  $("chances").onchange = ({ target }) => update({ showChances: target.checked });
  $("analyze-game").onclick = () => {
    const { hit = null } = state.position.game;
    const position = hit === null ? state.position : takenBack(state.position);
    load({ ...position, game: null }, [], { cursor: hit });
  };
  watch(["position"], ({ position }) => {
    queued = [];
    stop("deal");
    if (modeOf(position) === "play") play([]);
  });
  watch(["position", "auto"], takeTurn);
  watch(["position", "auto", "flagging", "noGuess"], ({ position, auto, flagging, noGuess }) => {
    if (!position.game) return;
    for (const id of ["hint", "step", "auto"]) $(id).ariaDisabled = Boolean(outcome(position));
    $("no-guess").checked = noGuess;
    $("auto").textContent = auto ? "Stop" : "Auto-play";
    $("auto").classList.toggle("on", auto);
    press($("flagging"), flagging);
    document.body.classList.toggle("flagging", flagging);
  });
}

/** Make the moves at once or, if the game still needs its layout or its neighbours, as soon as it has them. */
function play(moves) {
  queued = queued.concat(moves);
  if (isRunning("deal")) return;
  const { position } = state;
  const { game, cells } = position;
  const opening = queued.find(({ action, cell }) => action === "open" && cells[cell] === ".");
  const start = game.layout ? undefined : (game.start ?? opening?.cell);
  if (start === undefined && hasNeighbours(position)) {
    if (queued.length) commit(played(position, queued.splice(0)));
    return;
  }
  run({
    name: "deal",
    label: "Dealing the board…",
    work: (signal) => Promise.all([start === undefined ? position : dealt(position, start, signal), loadNeighbours(position, signal)]),
    done([ready]) {
      if (ready === position) return play([]);
      const waited = queued.splice(0);
      if (game.start === undefined) return commit(played(ready, waited));
      // The same seed deals the same layout, unless the link was edited.
      const fits = [...cells].every((symbol, cell) => isCovered(symbol) || symbol === ready.game.layout[cell]);
      if (fits) return commit(played(ready, waited), { amend: true });
      load({ ...position, game: null }, ["The game in that link does not match its board, so here is the board alone."]);
    },
    failed(problem) {
      const waited = queued.splice(0);
      stopSapper();
      alertTo(problem, () => play(waited));
    },
  });
}

function stopSapper() {
  stepsAsked = 0;
  stop("turn");
  update({ auto: false });
}

/** Have Sapper move, if it has been asked to. A turn for another position, or from before Stop, is called off. */
function takeTurn() {
  const { position, auto } = state;
  stop("turn");
  if (modeOf(position) !== "play" || outcome(position)) return stopSapper();
  if (!auto && !stepsAsked) return;
  run({
    name: "turn",
    label: "Choosing a move…",
    work: (signal) => (auto ? allActions : oneStep)(position, signal),
    done(moves) {
      if (!auto) stepsAsked -= 1;
      if (moves.length) return play(moves);
      stopSapper();
      update({ alert: { text: "Sapper found no move in time." } });
    },
    failed(problem) {
      stopSapper();
      alertTo(problem, () => $(auto ? "auto" : "step").click());
    },
  });
}

/** Do what the hint on screen says, or else what a new one would. */
async function oneStep(position, signal) {
  return hintMoves(state.hint ?? (await analyze(position, { explain: "next" }, signal)), position);
}

async function allActions(position, signal) {
  await pause(AUTO_PAUSE_MS);
  const { actions } = (await analyze(position, {}, signal)).answer;
  return actions.map((place) => ({ action: place.action, cell: indexOf(position, place) }));
}
