// The game's own files. All are held in memory, since Python cannot wait for IndexedDB.
// A file is only ever added or removed, so two tabs can never overwrite each other.
const STORE = "files";
const RETRY = 2000; // milliseconds
const PATIENCE = 4000; // for a database that neither opens nor refuses

const files = new Map();
const unwritten = new Map(); // by name: the content, or null for a removal
const otherTabs = new BroadcastChannel("nnsim");
let database, trouble = "", timer;

const apply = (changes) => changes.forEach((data, name) => (data ? files.set(name, data) : files.delete(name)));
otherTabs.onmessage = ({ data }) => apply(data);

const result = (request) => new Promise((done, fail) => {
  request.onsuccess = () => done(request.result);
  request.onerror = () => fail(request.error);
});

async function connect() {
  const request = indexedDB.open("nnsim", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const opened = await result(request);
  const store = opened.transaction(STORE).objectStore(STORE);
  const [names, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  names.forEach((name, index) => files.set(name, contents[index]));
  apply(unwritten);
  database = opened;
  // As when the site's data is cleared. What is in memory goes into the next one.
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
    files.forEach((data, name) => unwritten.set(name, data));
    failed();
  };
  trouble = "";
  write();
}

function failed(error) {
  trouble = error?.name == "QuotaExceededError" ? "full" : "refused";
  clearTimeout(timer);
  timer = setTimeout(() => (database ? write() : connect().catch(failed)), RETRY);
}

// In one transaction, so that a file never goes without its heir coming.
function write() {
  if (!database || !unwritten.size) return;
  const changes = new Map(unwritten);
  try {
    const transaction = database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    changes.forEach((data, name) => (data ? store.put(data, name) : store.delete(name)));
    transaction.onabort = () => failed(transaction.error);
    transaction.oncomplete = () => {
      changes.forEach((data, name) => unwritten.get(name) === data && unwritten.delete(name));
      trouble = "";
      otherTabs.postMessage(changes);
    };
    transaction.commit();
  } catch (error) {
    failed(error);
  }
}

let isDue = false;
export function change(name, data) {
  apply(new Map([[name, data]]));
  unwritten.set(name, data);
  if (isDue || trouble) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    write();
  });
}

const connecting = connect().catch(failed);

// Call it once the page is idle. While Python starts, the database has no chance to answer.
export const open = () => new Promise((done) => {
  const slow = setTimeout(() => done((trouble = "refused")), PATIENCE);
  connecting.then(() => done(clearTimeout(slow)));
});
export const names = () => JSON.stringify([...files.keys()]);
export const read = (name) => files.get(name);
export const currentTrouble = () => trouble;
