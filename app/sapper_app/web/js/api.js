// Calls to the service. Paths are relative, so the page works under any prefix.

import { forPlayers } from "./wording.js";

const PATIENCE_MS = 30_000; // well past the longest time limit that the page asks for

/** A refusal from the service, with its problem object's fields, or a failure to reach it. */
export class Problem extends Error {
  constructor({ code, detail = "Sapper's server refused the request.", cells = [], mine_range = null }) {
    super(forPlayers(detail));
    Object.assign(this, { code, cells, mineRange: mine_range });
  }
}

/** Send a file as it is, or anything else as JSON. Resolves to the JSON answer, or to a Blob. */
export async function post(path, body, signal) {
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  let response, answer;
  try {
    response = await fetch(path, { method: "POST", body: payload, signal: AbortSignal.any([signal, patience.signal]) });
    const isPicture = response.headers.get("content-type")?.startsWith("image/");
    answer = await (isPicture ? response.blob() : response.json());
  } catch {
    const within = patience.signal.aborted ? ` in ${PATIENCE_MS / 1000} seconds` : "";
    throw new Problem({ code: "unreachable", detail: `Sapper's server did not answer${within}. Is it still running?` });
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Problem(answer);
  return answer;
}
