// @ts-check
// Keeps the position in the address and in the tab's storage, for links, reloads, Back and Forward.

import { example } from "./example.js";
import { fromLink, toLink } from "./link.js";
import { load, modeOf, state, update, watch } from "./store.js";

/** @import { Position } from "./types.js" */

const LINK_PAUSE_MS = 350; // browsers limit how often the address may change
const DAMAGED = "That link is damaged or cut short, so this is the example.";
const UNCHECKED = "That link does not record its own length. Check that no row of the board is missing.";

/** @typedef {{hash: string, began?: number}} Stored */

/**
 * The newest position of each mode, and the address while `shown` was on screen. The address can lag behind.
 * @type {{analyze?: Stored, play?: Stored, shown?: Stored, address?: string}}
 */
let stored = {};

/** @type {Map<string, Position>} The positions of this visit's history entries, since a link holds no picture. */
const visited = new Map();

/** @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    // The player may have turned storage off. The address then holds the position alone.
  }
}

/** @param {typeof stored} fields */
function store(fields) {
  stored = { ...stored, ...fields };
  withStorage(() => sessionStorage.setItem("sapper", JSON.stringify(stored)));
}

/**
 * @param {Stored | undefined} entry
 * @returns {Position | null}
 */
function restored(entry) {
  /** @type {Position | null} */
  const position = entry ? fromLink(entry.hash) : null;
  return position?.game && entry?.began ? { ...position, game: { ...position.game, began: entry.began } } : position;
}

/**
 * The position that a mode had before the page was reloaded.
 * @param {"analyze" | "play"} mode
 */
export const storedPosition = (mode) => restored(stored[mode]);

/** @param {Stored} entry */
function open(entry) {
  const position = entry.hash ? (visited.get(entry.hash) ?? restored(entry)) : example;
  if (!position) return load(example, [DAMAGED]);
  load(position, new URLSearchParams(entry.hash.slice(1)).size === 1 ? [UNCHECKED] : []);
  if (position.game) update({ noGuess: position.game.noGuess });
}

export function keepAddress() {
  let timer = 0;
  let opening = false;
  /** @type {{position: Position, hash: string, arrival: object | null} | undefined} */
  let last;

  /** @param {"pushState" | "replaceState"} change */
  function write(change) {
    clearTimeout(timer);
    if (!last) return;
    if (change === "replaceState") visited.delete(location.hash);
    history[change](null, "", last.hash || location.pathname + location.search);
    visited.set(last.hash, last.position);
    store({ address: location.hash }); // a browser may ignore the change
  }

  watch(["position"], () => {
    const { position, arrival } = state;
    // The example keeps the bare address, so an edit of it is a place of its own too.
    const arrived = last && !opening && (arrival !== last.arrival || modeOf(position) !== modeOf(last.position) || !last.hash);
    if (arrived) write("replaceState");
    last = { position, arrival, hash: position === example ? "" : new URL(toLink(position)).hash };
    const shown = { hash: last.hash, began: position.game?.began };
    store({ shown, [modeOf(position)]: shown, address: location.hash });
    clearTimeout(timer);
    if (arrived) write("pushState");
    else timer = setTimeout(write, LINK_PAUSE_MS, "replaceState");
  });

  /** @param {Stored} entry */
  function arrive(entry) {
    opening = true;
    open(entry);
    opening = false;
  }

  withStorage(() => (stored = JSON.parse(sessionStorage.getItem("sapper") ?? "{}")));
  addEventListener("hashchange", () => arrive({ hash: location.hash }));
  arrive(stored.shown && location.hash && stored.address === location.hash ? stored.shown : { hash: location.hash });
}
