// The runtime's files. Each is downloaded once, and then kept in this browser's IndexedDB.

function asPromise(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// Do something with the kept files. Where the browser keeps none, it gives undefined, and they are downloaded.
async function withKeptFiles(action) {
  try {
    const opening = indexedDB.open("casebook-runtime");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await asPromise(opening);
    const request = action(database.transaction("files", "readwrite").objectStore("files"));
    database.close();
    return await asPromise(request);
  } catch {
    return undefined;
  }
}

async function downloadFile(runtime, name, onBytes) {
  const response = await fetch(`${runtime.path}${name}.gz?${runtime.version}`);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

// A file's bytes. `onBytes` hears of each piece that has to be downloaded.
async function runtimeFile(runtime, name, onBytes = () => {}) {
  const kept = await withKeptFiles((files) => files.get(name));
  const isKept = kept?.version === runtime.version;
  const packed = isKept ? kept.packed : await downloadFile(runtime, name, onBytes);
  const bytes = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  if (!isKept) await withKeptFiles((files) => files.put({ version: runtime.version, packed }, name));
  return bytes;
}

// One of the runtime's bundles of libraries.
async function runtimeModule(runtime, name) {
  const script = new Blob([await runtimeFile(runtime, name)], { type: "text/javascript" });
  return import(URL.createObjectURL(script));
}

