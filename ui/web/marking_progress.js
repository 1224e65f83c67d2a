// Marking in progress, kept in an IndexedDB of its own. docs/architecture.md describes the format.
// Every record is encrypted with a key that the server gives only after the secret, and its name is hidden as well.
// Each score is a record of its own, so two open tabs never overwrite each other's.

const PROGRESS_FORMAT = 1;

let tools = null; // the libraries of runtime/marking.js. The browser's own cryptography is not there over plain HTTP.

const utf8 = (text) => new TextEncoder().encode(text);

class Progress {
  constructor(assignment, storageKey) {
    this.assignment = assignment;
    const key = tools.hexToBytes(storageKey);
    this.namingKey = tools.hmac(tools.sha256, key, utf8("names"));
    this.cipher = tools.managedNonce(tools.xchacha20poly1305)(tools.hmac(tools.sha256, key, utf8("records")));
    this.records = new Map();
    this.problem = ""; // which of the server's words say what is wrong
    this.onProblem = () => {};
  }

  // A short name for some values, which tells nothing of them.
  digest(...values) {
    return tools.bytesToHex(tools.hmac(tools.sha256, this.namingKey, utf8(JSON.stringify(values)))).slice(0, 32);
  }

  get ownKeys() {
    return IDBKeyRange.bound([this.assignment], [this.assignment, []]);
  }

  async load() {
    const stored = await this.withStore((store) => store.getAll(this.ownKeys));
    for (const { format, sealed } of stored ?? []) {
      if (format > PROGRESS_FORMAT) throw new Refusal(say("progressNewer"));
      try {
        const [name, value] = JSON.parse(new TextDecoder().decode(this.cipher.decrypt(sealed)));
        this.records.set(name, value);
      } catch {
        this.problem = "otherSecret";
      }
    }
  }

  get(name) {
    return this.records.get(name);
  }

  // The records of one kind, as [what follows the kind in the name, value].
  all(kind) {
    const ofKind = [...this.records].filter(([name]) => name.startsWith(`${kind}:`));
    return ofKind.map(([name, value]) => [name.slice(kind.length + 1), value]);
  }

  set(name, value) {
    this.records.set(name, value);
    const sealed = this.cipher.encrypt(utf8(JSON.stringify([name, value])));
    return this.withStore((store) => store.put({ format: PROGRESS_FORMAT, sealed }, this.keyOf(name)));
  }

  remove(name) {
    this.records.delete(name);
    return this.withStore((store) => store.delete(this.keyOf(name)));
  }

  clear() {
    this.records.clear();
    this.problem = "";
    return this.withStore((store) => store.delete(this.ownKeys));
  }

  keyOf(name) {
    return [this.assignment, this.digest(name)];
  }

  // Gives the result of the request that `action` makes, once it is stored.
  async withStore(action) {
    try {
      this.opened ??= openProgress();
      const transaction = (await this.opened).transaction("records", "readwrite");
      const request = action(transaction.objectStore("records"));
      await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
      return request.result;
    } catch {
      this.problem = "notSaved";
      this.onProblem();
      return undefined;
    }
  }
}

function openProgress() {
  const opening = indexedDB.open("casebook-marking");
  opening.onupgradeneeded = () => opening.result.createObjectStore("records");
  return asPromise(opening);
}

