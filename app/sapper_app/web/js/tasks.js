// @ts-check
// Work that waits on the service. It shows progress once it is slow, can be cancelled, and never reports late.

import * as api from "./api.js";
import { button, el, fill } from "./dom.js";
import { state, update, watch } from "./store.js";

/** @import { Problem } from "./types.js" */

const SLOW_MS = 400;

/**
 * @template T
 * @typedef {object} Task
 * @property {string} name a task replaces the running one of the same name
 * @property {string} label what to show while it is slow
 * @property {(signal: AbortSignal) => Promise<T>} work
 * @property {(result: T) => void} done
 * @property {(problem: Problem) => void} [failed] by default an alert, with a button to try again
 */

/** @type {Map<string, {label: string, slow: boolean, control: AbortController, fail: (problem: Problem) => void}>} */
const running = new Map();

const reflect = () => update({ busy: [...running.values()].findLast(({ slow }) => slow)?.label ?? null });

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {string} name */
export const isRunning = (name) => running.has(name);

/**
 * Call a task off, without a word.
 * @param {string} name
 */
export function stop(name) {
  running.get(name)?.control.abort();
  if (running.delete(name)) reflect();
}

/**
 * Say what went wrong, unless the player cancelled.
 * @param {Problem} problem
 * @param {() => void} retry
 */
export const alertTo = (problem, retry) => update({ alert: problem.code === "cancelled" ? null : { text: problem.message, retry } });

/**
 * @template T
 * @param {Task<T>} task
 */
export function run(task) {
  const { name, label, work, done, failed = (problem) => alertTo(problem, () => run(task)) } = task;
  stop(name);
  const control = new AbortController();
  /** @type {<V>(report: (value: V) => void) => (value: V) => void} */
  const ending = (report) => (value) => {
    if (control.signal.aborted) return; // a reply can still arrive after its request was called off
    stop(name);
    report(value);
  };
  const entry = { label, slow: false, control, fail: ending(failed) };
  running.set(name, entry);
  setTimeout(() => {
    entry.slow = true;
    reflect();
  }, SLOW_MS);
  work(control.signal).then(ending(done), entry.fail);
}

function cancel() {
  for (const { fail } of [...running.values()]) fail(new api.Problem({ code: "cancelled", detail: "You cancelled the request." }));
}

export function drawProgress() {
  for (const place of document.querySelectorAll(".progress")) {
    const label = el("span");
    fill(place, label, el("progress", { ariaLabel: "Progress" }), button("Cancel", cancel));
    watch(["busy"], () => {
      label.textContent = state.busy;
      place.toggleAttribute("hidden", state.busy === null);
    });
  }
}
