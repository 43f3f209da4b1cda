// The Worker of a packed game. It runs the engine (cmd/packed), and keeps what that saves in IndexedDB.
// Go's own wasm_exec.js is put before it.
const scope = /** @type {DedicatedWorkerGlobalScope & { Go: any, bridge: object }} */ (/** @type {unknown} */ (self));
const STORE = "save";
const OWNER = "owner";
/** Only the tab that was opened last may save, or two would write one journal. */
const thisTab = Math.random();

/** @param {import("../page/packed/messages.js").Report} report */
const report = (report) => scope.postMessage(report);

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @param {IDBTransaction} transaction */
const completed = (transaction) => new Promise((resolve, reject) => {
  transaction.oncomplete = resolve;
  transaction.onabort = () => reject(transaction.error);
});

/** @type {IDBDatabase | null} It is null once saving has failed. What it has is then whole, but old. */
let database = null;

function giveUpSaving() {
  database = null;
  report({ kind: "unsaved" });
}

/** Takes the save over, and returns its keys with their values. @param {string} name */
async function openSave(name) {
  try {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await resultOf(opening);
    const transaction = database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    store.put(thisTab, OWNER);
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll()), completed(transaction)]);
    return keys.map((key, index) => [key, values[index]]).filter(([key]) => key !== OWNER);
  } catch {
    giveUpSaving();
    return [];
  }
}

/** In a tab that has been replaced it never resolves, so nothing more is shown. @param {[string, Uint8Array | null][]} changes */
async function save(changes) {
  if (!database) return;
  try {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    const owner = await resultOf(store.get(OWNER));
    if (owner !== thisTab) await new Promise(() => report({ kind: "replaced" }));
    for (const [key, value] of changes) {
      if (value) store.put(value, key);
      else store.delete(key);
    }
    await completed(transaction);
  } catch {
    giveUpSaving();
  }
}

/** @param {string} file */
async function download(file) {
  const response = await fetch(file + location.search);
  if (!response.ok) throw new Error(`${file}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function run() {
  const go = new scope.Go();
  const [{ instance }, game, stored] = await Promise.all([
    download("engine.wasm").then((bytes) => WebAssembly.instantiate(bytes, go.importObject)),
    download("game.zip"),
    openSave(scope.name),
  ]);
  scope.bridge = {
    game: new Uint8Array(game), stored, save,
    tell: (/** @type {number} */ id, /** @type {string} */ text) => report({ kind: "told", id, text }),
    fail: (/** @type {string} */ text) => report({ kind: "failed", text }),
    listen(/** @type {(order: unknown) => void} */ obey) {
      scope.onmessage = ({ data }) => obey(data);
      report({ kind: "ready" });
    },
  };
  await go.run(instance);
  throw new Error("the engine has stopped");
}

run().catch((error) => report({ kind: "failed", text: String(error) }));
