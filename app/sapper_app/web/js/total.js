// @ts-check
// The total that is in use, which is derived from what was entered and never stored.

import { flagCount } from "./position.js";

/** @import { Position } from "./types.js" */

/**
 * Why the counter that was typed gives no total, or null if it does.
 * @param {Position} position
 */
export function counterFault(position) {
  if (position.left === null) return null;
  if (position.uncertain.length) return "a cell in doubt may be a flag";
  if (position.cells.includes("*")) return "a counter may or may not count known mines";
  return position.left + flagCount(position) < 0 ? "with the flags it makes fewer than 0 mines" : null;
}

/**
 * All the mines on the board, or null. A crop has no total.
 * @param {Position} position
 * @returns {number | null}
 */
export function totalOf(position) {
  if (position.openEdges.length || counterFault(position)) return null;
  return position.left === null ? position.mines : position.left + flagCount(position);
}

/**
 * The fields of a position whose total is `mines`.
 * @param {number | null} mines
 * @param {string | null} source
 */
export const givenTotal = (mines, source = null) => ({ mines, left: null, source });
