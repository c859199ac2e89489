// The position in the address, after the #, so that it reaches no server's log.

import { MAX_SIDE, fromRows, rowsOf } from "./position.js";

const SIDES = ["top", "bottom", "left", "right"];

export function toLink(position) {
  const { game } = position;
  const fields = {
    // Chat programs drop dots from the end of a link, and take stars for emphasis.
    board: rowsOf(position).join("-").replaceAll(".", "h").replaceAll("*", "m"),
    mines: position.mines,
    density: position.density,
    edges: position.openEdges.join("-"),
    flags: position.trust ? "trust" : null,
    uncertain: position.uncertain.join("-"),
    game: game && (game.noGuess ? "no-guess" : "classic"),
    deal: game?.layout && [game.seed, game.start, game.hit ?? []].flat().join("-"),
  };
  const given = Object.entries(fields).filter(([, value]) => (value ?? "") !== "");
  return new URL(`#${new URLSearchParams(given)}`, location.href).href;
}

/** The position in a link's fragment, or null if that is damaged. A game's layout is left to be dealt again. */
export function fromLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const list = (name) => fields.get(name)?.split("-") ?? [];
  const number = (name) => (fields.has(name) ? Number(fields.get(name)) : null);
  const rows = list("board").map((row) => row.replaceAll("h", ".").replaceAll("m", "*"));
  const isRow = (row) => /^[0-8.F*S]+$/.test(row) && row.length === rows[0].length;
  if (!rows.length || !rows.every(isRow) || Math.max(rows.length, rows[0].length) > MAX_SIDE) return null;

  const position = {
    ...fromRows(rows, number("mines")),
    density: number("density"),
    openEdges: list("edges"),
    trust: fields.get("flags") === "trust",
    uncertain: list("uncertain").map(Number),
  };
  const [seed, start, hit] = list("deal").map(Number);
  if (fields.has("game")) position.game = { noGuess: fields.get("game") === "no-guess", seed, start, hit };
  return isSound(position) ? position : null;
}

function isSound({ cells, mines, density, openEdges, uncertain, game }) {
  const isCell = (cell) => Number.isInteger(cell) && cell < cells.length;
  return (
    (mines === null ? !game : Number.isInteger(mines)) &&
    !Number.isNaN(density) &&
    openEdges.every((side) => SIDES.includes(side)) &&
    [...uncertain, game?.start ?? 0, game?.hit ?? 0].every(isCell)
  );
}
