// @ts-check
// The mine counter and the timer of a game.

import { $ } from "./dom.js";
import { outcome } from "./game.js";
import { flagCount } from "./position.js";
import { state, watch } from "./store.js";

let timer = 0;

function tick() {
  clearTimeout(timer);
  const { position } = state;
  const { game } = position;
  if (!game) return;
  const result = outcome(position);
  $("counter").textContent = String(result === "won" ? 0 : Number(position.mines) - flagCount(position));
  const elapsed = game.began ? Date.now() - game.began : 0;
  $("clock").textContent = result ? (game.moves?.at(-1)?.time.toFixed(1) ?? "–") : String(Math.floor(elapsed / 1000));
  if (game.began && !result) timer = setTimeout(tick, 1000 - (elapsed % 1000));
}

export const drawClock = () => watch(["position"], tick);
