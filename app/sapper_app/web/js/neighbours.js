// @ts-check
// Which cells touch. The service says so once for each shape of board, and the page looks it up.

import { post } from "./api.js";

/** @import { Position } from "./types.js" */

/** @type {Map<string, number[][]>} */
const tables = new Map();

/** @param {Position} position */
const shapeOf = ({ width, height, topology }) => `${width}x${height} ${topology}`;

/** @param {Position} position */
export const hasNeighbours = (position) => tables.has(shapeOf(position));

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 */
export async function loadNeighbours(position, signal) {
  if (hasNeighbours(position)) return;
  const { width, height, topology } = position;
  tables.set(shapeOf(position), (await post("neighbours", { width, height, topology }, signal)).neighbours);
}

/**
 * The cells around `cell`; none until the table is loaded.
 * @param {Position} position
 * @param {number} cell
 */
export const neighbours = (position, cell) => tables.get(shapeOf(position))?.[cell] ?? [];

/**
 * The hidden cells that `cell` reaches through hidden cells. Around a zero, the numbers are its border.
 * @param {Position} position
 * @param {number} cell
 */
export function hiddenArea(position, cell) {
  const area = new Set(position.cells[cell] === "." ? [cell] : []);
  for (const member of area) {
    for (const other of neighbours(position, member)) if (position.cells[other] === ".") area.add(other);
  }
  return [...area];
}
