// An answer of /analyze, indexed by cell.

import { contains, indexOf, neighbours } from "./position.js";

export class Findings {
  constructor(position, answer) {
    const cells = (places) =>
      places.filter((place) => contains(position, place)).map((place) => indexOf(position, place));
    // A cell that was hidden only for doubt may well be open already, so nothing is said about it.
    const sure = (cell) => !position.uncertain.includes(cell);
    this.position = position;
    this.answer = answer;
    this.safe = new Set(cells(answer.safe_cells).filter(sure));
    this.mines = new Set(cells(answer.mine_cells).filter(sure));
    this.wrongFlags = cells(answer.wrong_flags);
    this.undecided = new Set(cells(answer.undecided_cells));
    this.chances = answer.probabilities?.flat().map((chance, cell) => (sure(cell) ? chance : null)) ?? [];
    this.errors = answer.standard_errors?.flat() ?? [];
    this.estimated = answer.method === "sample";
    this.steps = answer.explanations.map((step, index) => ({
      ...step,
      index,
      clues: cells(step.clues),
      cells: cells([...step.safe_cells, ...step.mine_cells]),
    }));
    this.stepOf = new Map(this.steps.flatMap((step) => step.cells.map((cell) => [cell, step])));
    const isClue = (symbol) => symbol >= "0" && symbol <= "8";
    this.frontier = new Set([...position.cells].flatMap((symbol, cell) => (isClue(symbol) ? neighbours(position, cell) : [])));
    this.move = this.#advice(sure);
  }

  #advice(sure) {
    const best = this.answer.best_move;
    if (!best) return null;
    // Of several safe cells, the one with the earliest proof is the easiest to believe.
    const [easiest] = [...this.stepOf.keys(), ...this.safe].filter((cell) => this.safe.has(cell));
    if (easiest !== undefined) return { cell: easiest, safety: 1 };
    const cell = indexOf(this.position, best);
    return sure(cell) ? { ...best, cell } : null;
  }

  /** The earlier steps that `step` rests on, in order. */
  premises(step) {
    const needed = new Set([step]);
    for (const later of needed) {
      const used = later.uses_total
        ? this.steps
        : later.clues.flatMap((clue) => neighbours(this.position, clue)).map((cell) => this.stepOf.get(cell));
      for (const earlier of used) if (earlier?.index < later.index) needed.add(earlier);
    }
    return this.steps.filter((earlier) => earlier !== step && needed.has(earlier));
  }
}

/** A chance that is not proven, in percent. It never rounds to 0 or 100. */
export function percent(chance, decimals = 0) {
  const rounded = Number((100 * chance).toFixed(decimals));
  const least = 10 ** -decimals;
  if (rounded === 0) return `<${least}`;
  return rounded === 100 ? `>${100 - least}` : String(rounded);
}
