// A position is an immutable value. `cells` is one string of canonical symbols, and a cell is an index into it.

export const MAX_SIDE = 256;

export const PRESETS = [
  { name: "Beginner", width: 9, height: 9, mines: 10 },
  { name: "Intermediate", width: 16, height: 16, mines: 40 },
  { name: "Expert", width: 30, height: 16, mines: 99 },
  { name: "Dense", width: 9, height: 9, mines: 32 },
];

const USUAL_TOTALS = { "8x8": 10, "9x9": 10, "10x8": 10, "16x16": 40, "18x14": 40, "30x16": 99, "24x20": 99, "30x20": 130 };

export const usualTotal = ({ width, height }) =>
  USUAL_TOTALS[`${width}x${height}`] ?? USUAL_TOTALS[`${height}x${width}`];

export function blank({ width, height, mines }) {
  const cells = ".".repeat(width * height);
  return { width, height, cells, mines, density: null, openEdges: [], trust: false, uncertain: [], game: null };
}

export const fromRows = (rows, mines) => ({
  ...blank({ width: rows[0].length, height: rows.length, mines }),
  cells: rows.join(""),
});

export const rowsOf = ({ cells, width }) => cells.match(new RegExp(`.{${width}}`, "g"));

export const indexOf = ({ width }, { row, col }) => row * width + col;

export const placeOf = ({ width }, cell) => ({ row: Math.floor(cell / width), col: cell % width });

export function nameOf(position, cell) {
  const { row, col } = placeOf(position, cell);
  return `(${row}, ${col})`;
}

export const contains = ({ width, height }, { row, col }) => row >= 0 && row < height && col >= 0 && col < width;

export const flagCount = ({ cells }) => cells.split("F").length - 1;

export function neighbours(position, cell) {
  const { row, col } = placeOf(position, cell);
  const found = [];
  for (const down of [-1, 0, 1]) {
    for (const across of [-1, 0, 1]) {
      const place = { row: row + down, col: col + across };
      if ((down || across) && contains(position, place)) found.push(indexOf(position, place));
    }
  }
  return found;
}

/** The position with these cells showing `symbol`. Setting a cell also settles any doubt about it. */
export function withSymbol(position, targets, symbol) {
  const cells = [...position.cells];
  for (const cell of targets) cells[cell] = symbol;
  const uncertain = position.uncertain.filter((cell) => !targets.includes(cell));
  const changed = { ...position, cells: cells.join(""), uncertain };
  const same = changed.cells === position.cells && uncertain.length === position.uncertain.length;
  return same ? position : changed;
}

/** The position with every uncertain cell hidden, which is all that may be reasoned from or passed on. */
export const certain = (position) => withSymbol(position, position.uncertain, ".");

export function resized(position, size) {
  const old = rowsOf(position);
  const row = (_, index) => (old[index] ?? "").padEnd(size.width, ".").slice(0, size.width);
  const uncertain = position.uncertain
    .map((cell) => placeOf(position, cell))
    .filter((place) => contains(size, place))
    .map((place) => indexOf(size, place));
  return { ...fromRows(Array.from({ length: size.height }, row), size.mines), uncertain };
}

/** A crop has no total, so the total gives way to a density. */
export function cropped(position, openEdges) {
  if (!openEdges.length) return { ...position, openEdges };
  return { ...position, openEdges, mines: null, density: position.density ?? 0.2 };
}

export function requestFor(position) {
  const { mines, density, openEdges, trust } = position;
  const flags = trust ? "trust" : "verify";
  return { board: rowsOf(certain(position)), mines, density, open_edges: openEdges, flags };
}
