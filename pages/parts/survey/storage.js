// Keeps the visitor's answers in localStorage, an entry for each. See core/taste/kept_profile.py for the other half.
const PREFIX = "nextpint.answer.";
const CONFIRM_AFTER = 40;

const storedNames = () => Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
const entries = () =>
  Object.fromEntries(storedNames().map((name) => [name.slice(PREFIX.length), localStorage.getItem(name)]));

function apply({ erasedAt, changes }, state) {
  if (erasedAt > state.applied) {
    storedNames().forEach((name) => localStorage.removeItem(name));
    state.applied = erasedAt;
  }
  for (const [serial, name, text] of changes) {
    if (serial <= state.applied) continue;
    if (text === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
    state.applied = serial;
  }
}

// The state is on the window, as the component is rebuilt whenever the visitor leaves the page and comes back.
function stateFor(visit) {
  if (!window.nextPintStorage) {
    // A live view's answers come this way, and not with a run of the page.
    window.addEventListener("live-answers", ({ detail }) => {
      const state = window.nextPintStorage;
      if (detail.visit === state.visit) (state.sync ?? ((outgoing) => apply(outgoing, state)))(detail);
    });
    window.addEventListener("storage", (event) => {
      if (event.key !== null && !event.key.startsWith(PREFIX)) return;
      const state = window.nextPintStorage;
      state.changedElsewhere = true;
      clearTimeout(state.timer);
      state.timer = setTimeout(() => state.sync?.(), 200);
    });
  }
  if (window.nextPintStorage?.visit !== visit) window.nextPintStorage = { visit, applied: 0, confirmed: 0, isNew: true };
  return window.nextPintStorage;
}

export default function ({ data, setTriggerValue }) {
  const state = stateFor(data.visit);
  state.sync = (outgoing = data) => {
    let refused = false;
    let held = {};
    try {
      apply(outgoing, state);
    } catch {
      refused = true;
    }
    const isDue = state.changedElsewhere || state.applied - state.confirmed > CONFIRM_AFTER;
    if (!isDue && !state.isNew && refused === Boolean(state.refused)) return;
    try {
      held = entries();
    } catch {
      refused = true;
    }
    // A first-time visitor has nothing to report, and is spared a second run of the page.
    const hasNews = isDue || refused !== Boolean(state.refused) || Object.keys(held).length > 0;
    Object.assign(state, { isNew: false, changedElsewhere: false, confirmed: state.applied, refused });
    if (hasNews) setTriggerValue("held", { entries: held, applied: state.applied, refused });
  };
  state.sync();
  return () => {
    state.sync = null;
  };
}
