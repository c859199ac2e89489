// @ts-check
// A hint stays until it is carried out. Its words are kept, but its ticks come from each new position's findings.

import { outcome } from "./game.js";
import { indexOf, isCovered } from "./position.js";
import { state, update, watch } from "./store.js";

/** @import { Findings, Position } from "./types.js" */

export function askForHint() {
  if (!outcome(state.position)) update({ hintAsked: state.hintAsked + 1, auto: false });
}

export const dropHint = () => update({ hintAsked: 0, hint: null });

/**
 * What is left to do of a hint in this position: its flags, and then its safe cells or its guess.
 * @param {Findings} hint
 * @param {Position} position
 * @returns {{action: string, cell: number}[]}
 */
export function hintMoves(hint, { cells }) {
  const named = hint.steps.length ? [...hint.stepOf.keys()] : hint.move ? [hint.move.cell] : [];
  const toFlag = named.filter((cell) => hint.mines.has(cell) && cells[cell] === ".");
  const toOpen = named.filter((cell) => !hint.mines.has(cell) && isCovered(cells[cell]));
  return [
    ...toFlag.map((cell) => ({ action: "flag", cell })),
    ...toOpen.filter((cell) => cells[cell] === "F").map((cell) => ({ action: "unflag", cell })),
    ...toOpen.map((cell) => ({ action: "open", cell })),
  ];
}

/**
 * A proof holds while more cells open, but a guess may no longer be the best. Flags are up to the player.
 * @param {Findings} hint
 * @param {Position} position
 */
function stillHolds(hint, position) {
  const before = hint.position;
  if (!position.game || outcome(position) || position.game.layout !== before.game.layout || position.topology !== before.topology) return false;
  const changed = [...position.cells].filter((symbol, cell) => isCovered(symbol) !== isCovered(before.cells[cell]));
  if (hint.steps.length ? changed.some(isCovered) : changed.length) return false;
  const opens = (/** @type {Position} */ at) => hintMoves(hint, at).some(({ action }) => action === "open");
  return opens(before) ? opens(position) : hintMoves(hint, position).length > 0;
}

/**
 * The cell that the page points the player to, if any.
 * @returns {number | undefined}
 */
export function advisedCell() {
  const { position, findings, hint, showChances } = state;
  if (hint) return hintMoves(hint, position).find(({ action }) => action === "open")?.cell;
  if (!position.review) return position.game && !showChances ? undefined : findings?.move?.cell;
  const move = position.review.report?.moves[position.review.at];
  if (move?.verdict === "safe") return move.opened.map((place) => indexOf(position, place)).find((cell) => findings?.safe.has(cell));
  return move?.best_move && move.verdict !== "first_click" ? indexOf(position, move.best_move) : undefined;
}

export function followHints() {
  watch(["position"], () => state.hint && !stillHolds(state.hint, state.position) && update({ hint: null }));
  watch(["hintAsked", "findings"], () => state.hintAsked && state.findings && update({ hintAsked: 0, hint: state.findings }));
}
