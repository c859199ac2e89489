// The page's one state, and the history of positions behind undo.

export const state = {
  position: null,
  cursor: null, // the selected cell
  method: "auto", // or "exact", or a number of samples
  findings: null, // the last answer; it belongs to an older position while `waiting`
  problem: null,
  waiting: false,
  notices: [], // what reading a file or a link had to say
  spotlight: null, // the step under the pointer
  pointed: null, // the cell whose name is under the pointer
  brush: null, // the symbol that a tap paints
  zoom: 1,
  hinted: null, // the position for which the player asked a hint
  showChances: false,
  flagging: false,
  auto: false,
};

const watchers = [];

/** Call `react` after each update that changes one of `keys`. */
export function watch(keys, react) {
  watchers.push({ keys, react });
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => changed.includes(key))) react(state);
  }
}

export const modeOf = (position) => (position.game ? "play" : "analyze");

// Each mode has its own history, so that a game never buries a position that took long to enter.
const histories = { analyze: { positions: [], at: -1 }, play: { positions: [], at: -1 } };
const LONGEST_HISTORY = 500;

export const lastPosition = (mode) => histories[mode].positions[histories[mode].at];

/** Make `position` current. With `amend` it replaces the last entry, so that a whole drag is one undo. */
export function commit(position, { amend = false, ...changes } = {}) {
  const history = histories[modeOf(position)];
  if (position !== lastPosition(modeOf(position))) {
    const kept = history.positions.slice(0, history.at + (amend ? 0 : 1));
    history.positions = [...kept, position].slice(-LONGEST_HISTORY);
    history.at = history.positions.length - 1;
  }
  show(position, changes);
}

export const edit = (fields) => commit({ ...state.position, ...fields });

/** Commit a position that is no edit of the current one, and drop all that was said about that. */
export const load = (position, notices = []) => commit(position, { ...afresh(), notices });

export function canTravel(steps) {
  const { positions, at } = histories[modeOf(state.position)];
  return at + steps in positions;
}

/** Undo with -1, redo with 1. */
export function travel(steps) {
  if (!canTravel(steps)) return;
  const mode = modeOf(state.position);
  histories[mode].at += steps;
  show(lastPosition(mode), { auto: false });
}

const afresh = () => ({ cursor: null, findings: null, problem: null, notices: [], auto: false });

function show(position, changes) {
  const old = state.position;
  const sameShape = old?.width === position.width && old?.height === position.height;
  update({ ...(sameShape ? {} : afresh()), spotlight: null, pointed: null, ...changes, position });
}
