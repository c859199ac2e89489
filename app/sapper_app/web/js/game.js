// A game's moves. `position.game` holds the layout, which the service deals at the first click.

import { post } from "./api.js";
import { blank, neighbours, placeOf } from "./position.js";

export const newGame = (size, noGuess) => ({ ...blank(size), game: { noGuess } });

export async function dealt(position, start, seed = Math.floor(Math.random() * 2 ** 31)) {
  const { width, height, mines, game } = position;
  const request = { width, height, mines, seed, start: placeOf(position, start), no_guess: game.noGuess, time_limit: 10 };
  const { layout } = await post("generate", request);
  return { ...position, game: { ...game, seed, start, layout: layout.join("") } };
}

/** "won", "lost", or null while the game goes on. */
export function outcome({ cells, mines, game }) {
  if (!game.layout) return null;
  if (game.hit !== undefined) return "lost";
  return cells.replace(/\d/g, "").length === mines ? "won" : null;
}

/** Open hidden cells, flooding from each zero. The first mine ends the game. */
export function opened(position, targets) {
  const { game } = position;
  const cells = [...position.cells];
  const pending = targets.filter((cell) => cells[cell] === ".");
  const hit = pending.find((cell) => game.layout[cell] === "*");
  if (!pending.length) return position;
  for (const cell of pending) {
    if (cells[cell] !== "." || game.layout[cell] === "*") continue;
    cells[cell] = game.layout[cell];
    if (cells[cell] === "0") pending.push(...neighbours(position, cell));
  }
  return { ...position, cells: cells.join(""), game: { ...game, hit } };
}

/** What a click on `cell` opens: the cell, or the neighbours of a number that has all its flags. */
export function targetsOf(position, cell) {
  const around = neighbours(position, cell);
  const flags = around.filter((other) => position.cells[other] === "F").length;
  return position.cells[cell] === String(flags) ? around : [cell];
}
