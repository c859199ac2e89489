// @ts-check
// The service's messages are written for programmers too. This takes out the advice that only they can follow.

const FIELD = /\b(time.limit|open_edges|mines_left|exact_count|uncertain_cells|no_guess|hardest_rule|first_click)\b/;

/** @param {string} text */
export function forPlayers(text) {
  const sentences = text.replace(/,? or raise (the )?time.limit/, "").split(/(?<=\.) (?=[A-Z])/);
  const kept = sentences.filter((sentence) => !FIELD.test(sentence));
  return kept.length ? kept.join(" ") : text.replace(new RegExp(FIELD, "g"), (name) => name.replace("_", " "));
}
