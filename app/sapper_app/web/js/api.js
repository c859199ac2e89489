// Calls to the service. Paths are relative, so the page works under any prefix.

/** A refusal from the service, with its problem object's fields, or a failure to reach it. */
export class Problem extends Error {
  constructor({ code, detail, cells = [], mine_range = null }) {
    super(detail);
    Object.assign(this, { code, cells, mineRange: mine_range });
  }
}

/** Send a file as it is, or anything else as JSON. Resolves to the JSON answer, or to a Blob. */
export async function post(path, body, signal) {
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  let response, answer;
  try {
    response = await fetch(path, { method: "POST", body: payload, signal });
    const isPicture = response.headers.get("content-type")?.startsWith("image/");
    answer = await (isPicture ? response.blob() : response.json());
  } catch {
    throw new Problem({ code: "unreachable", detail: "Sapper's server did not answer. Is it still running?" });
  }
  if (!response.ok) throw new Problem(answer);
  return answer;
}
