// Keeps the findings in step with the position.

import { post } from "./api.js";
import { Findings } from "./findings.js";
import { outcome } from "./game.js";
import { requestFor } from "./position.js";
import { state, update, watch } from "./store.js";

const TYPING_PAUSE_MS = 40;
let current = new AbortController();

export function analysisRequest(position) {
  if (position.game) return { ...requestFor(position), first_click: "opening" };
  const samples = Number(state.method);
  return { ...requestFor(position), ...(samples ? { method: "sample", samples } : { method: state.method }) };
}

export async function analyze(position, explain, signal) {
  return new Findings(position, await post("analyze", { ...analysisRequest(position), explain }, signal));
}

export function refresh() {
  current.abort();
  const { signal } = (current = new AbortController());
  const { position, hinted, showChances } = state;
  const wanted = !position.game || (!outcome(position) && (showChances || hinted === position));
  if (!wanted) return update({ findings: null, problem: null, waiting: false });
  update({ waiting: true });
  setTimeout(async () => {
    if (signal.aborted) return;
    const result = await analyze(position, position.game ? "next" : "all", signal).then(
      (findings) => ({ findings, problem: null }),
      (problem) => ({ findings: null, problem }),
    );
    // A reply can still arrive after its request was called off.
    if (!signal.aborted) update({ ...result, waiting: false, spotlight: null });
  }, TYPING_PAUSE_MS);
}

export function followEdits() {
  watch(["position", "method", "hinted", "showChances"], refresh);
}
