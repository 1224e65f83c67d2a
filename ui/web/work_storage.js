// Students' work, as JSON records in the browser's localStorage. docs/architecture.md describes the format.
// Each record has a key of its own, so two open tabs never overwrite each other's work.

const PREFIX = "casebook:";
const FORMAT = "2";
const RECORD_NAME = /^(order|[a-z]+:.*)$/s; // a kind, and then whatever tells records of that kind apart
const FOLDER_PATH = /^@\d+\//;
const NUMBER = "field:number";

// Records that found no room. They can still be shown and downloaded until this tab closes.
window.casebookUnsaved ??= new Map();
const unsaved = window.casebookUnsaved;

const storage = {
  keys() {
    let stored = [];
    try {
      stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    } catch {
      // The browser blocks storage.
    }
    const keys = stored.map((key) => key.slice(PREFIX.length));
    return [...new Set([...keys, ...unsaved.keys()])].sort();
  },

  get(key, otherwise = null) {
    if (unsaved.has(key)) return unsaved.get(key);
    try {
      return JSON.parse(localStorage.getItem(PREFIX + key)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },

  // Returns whether the record was saved.
  set(key, value) {
    unsaved.set(key, value);
    if (storage.isNewer()) return false;
    try {
      localStorage.setItem(`${PREFIX}format`, JSON.stringify(FORMAT));
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
    } catch {
      return false;
    }
    unsaved.delete(key);
    return true;
  },

  remove(key) {
    unsaved.delete(key);
    if (storage.isNewer()) return;
    try {
      localStorage.removeItem(PREFIX + key);
    } catch {
      // The browser blocks storage.
    }
  },

  // Work from a later release is read as far as it can be, and never changed.
  isNewer() {
    return Number(storage.get("format", FORMAT)) > Number(FORMAT);
  },

  saveWhatNowFits() {
    for (const [key, value] of [...unsaved]) storage.set(key, value);
  },

  // Which of the server's words say what is wrong, or "".
  problem() {
    if (storage.isNewer()) return "storageNewer";
    return unsaved.size > 0 ? "storageFull" : "";
  },
};

// The same for any spacing, letter case or width of digits.
function studentKey(number) {
  return number.normalize("NFKC").replace(/\s/g, "").toLowerCase().slice(0, 80);
}

// One student's records. Their number is a record too, so correcting it moves nothing.
// The first folder in a browser has the path "", which is where format 1 kept its records.
class Folder {
  constructor(path) {
    this.path = path;
  }

  static all() {
    const paths = storage.keys().map((key) => key.match(FOLDER_PATH)?.[0] ?? "");
    const folders = [...new Set(paths)].map((path) => new Folder(path));
    return folders.filter((folder) => folder.names().length > 0);
  }

  static current() {
    return new Folder(storage.get("current", ""));
  }

  static find(number) {
    const candidates = [Folder.current(), ...Folder.all()];
    return candidates.find((folder) => folder.student === studentKey(number));
  }

  // The student's folder, which is a new and empty one if they have none.
  static of(number) {
    const found = Folder.find(number);
    if (found) return found;
    let serial = 1;
    while (new Folder(`@${serial}/`).names().length > 0) serial += 1;
    return new Folder(`@${serial}/`);
  }

  get number() {
    return this.text(NUMBER);
  }

  get student() {
    return studentKey(this.number);
  }

  names(start = "") {
    const keys = storage.keys().filter((key) => key.startsWith(this.path + start));
    const names = keys.map((key) => key.slice(this.path.length));
    return names.filter((name) => RECORD_NAME.test(name));
  }

  // Every record, of whatever kind, as [name, value].
  records(start = "") {
    const records = this.names(start).map((name) => [name, this.get(name)]);
    return records.filter(([name, value]) => value !== null && !isFormat1Answer(name, value));
  }

  get(name, otherwise = null) {
    return storage.get(this.path + name, otherwise);
  }

  text(name) {
    return String(this.get(name, ""));
  }

  set(name, value) {
    return storage.set(this.path + name, value);
  }

  remove(names) {
    for (const name of names) storage.remove(this.path + name);
    storage.saveWhatNowFits();
  }

  clear() {
    this.remove(this.records().map(([name]) => name));
    upgradeStorage(); // there may now be room for answers that were waiting
  }

  makeCurrent() {
    storage.set("current", this.path);
  }
}

// The browser tells other tabs of a change, but not the other parts of this page.
function announceChange() {
  dispatchEvent(new StorageEvent("storage"));
}

// Call `listener` whenever the work changes. Returns the function that stops it.
function watchStorage(root, listener) {
  root.stopWatching?.();
  window.addEventListener("storage", listener);
  root.stopWatching = () => window.removeEventListener("storage", listener);
  return root.stopWatching;
}

