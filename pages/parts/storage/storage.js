// Keeps a visitor's entries in IndexedDB, which has room for far more than localStorage. browser.py is the other half.
const STORE = "entries";
const V1_PREFIX = "nextpint.";

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function write(database, changes) {
  const transaction = database.transaction(STORE, "readwrite");
  const store = transaction.objectStore(STORE);
  for (const [name, text] of changes) text === null ? store.delete(name) : store.put(text, name);
  await finished(transaction);
}

// All entries, or the named ones with null for any that is gone.
async function read(database, wanted) {
  const store = database.transaction(STORE).objectStore(STORE);
  const [names, texts] = await Promise.all(
    wanted
      ? [wanted, Promise.all(wanted.map((name) => finished(store.get(name))))]
      : [finished(store.getAllKeys()), finished(store.getAll())],
  );
  return Object.fromEntries(names.map((name, at) => [name, texts[at] ?? null]));
}

// Version 0.1 kept answers in localStorage. They are removed from there only once they are safely here.
async function openDatabase() {
  const request = indexedDB.open("nextpint", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await finished(request);
  const old = Object.keys(localStorage).filter((name) => name.startsWith(V1_PREFIX));
  await write(database, old.map((name) => [name.slice(V1_PREFIX.length), localStorage.getItem(name)]));
  old.forEach((name) => localStorage.removeItem(name));
  return database;
}

class Link {
  database = openDatabase();
  otherTabs = new BroadcastChannel("nextpint");
  queue = Promise.resolve();

  constructor() {
    this.otherTabs.onmessage = ({ data: names }) => this.run((database) => read(database, names));
    // After a lost connection the session may be a new, empty one. This fills it before the visitor's next click.
    const app = document.querySelector("[data-test-connection-state]");
    new MutationObserver(() => {
      if (app.dataset.testConnectionState === "CONNECTED") this.run(read);
    }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  }

  // Tasks take turns. One that returns entries has them reported, as does a change in whether storage works.
  run(task) {
    this.queue = this.queue.then(async () => {
      const [entries, refused] = await this.database.then(task).then((found) => [found, false], () => [null, true]);
      if (entries || refused !== Boolean(this.refused)) {
        this.report({ entries: entries ?? {}, visit: this.visit, applied: this.applied, refused });
      }
      this.refused = refused;
    });
  }

  sync({ visit, after, upTo, changes }) {
    this.run(async (database) => {
      const isNew = visit !== this.visit;
      if (isNew) Object.assign(this, { visit, applied: 0 });
      const hasMissed = after > this.applied;
      if (!hasMissed && upTo > this.applied) {
        await write(database, changes);
        this.applied = upTo;
        this.otherTabs.postMessage(changes.map(([name]) => name));
      }
      const held = isNew ? await read(database) : {};
      // A report costs a rerun, so a first-time visitor makes none.
      return Object.keys(held).length || hasMissed ? held : null;
    });
  }
}

export default function ({ data, setTriggerValue }) {
  // On the window, since the component is rebuilt on every page.
  const link = (window.nextPintStorage ??= new Link());
  link.report = (report) => setTriggerValue("report", report);
  link.sync(data);
}
