// The worker that python_sandbox.js starts. It is handed every file that it needs, since it can fetch none.

const HOME = "https://runtime.invalid/";

async function moduleFrom(bytes) {
  return import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);
}

// `beforePython` is given Emscripten's module when its memory and file system are ready.
async function loadPython(files, options = {}, beforePython = () => {}) {
  const realFetch = self.fetch;
  self.fetch = async (address) => {
    const headers = { "Content-Type": "application/wasm" };
    return new Response(files[String(address).slice(HOME.length)], { headers });
  };
  const { loadPyodide } = await moduleFrom(files["pyodide.mjs"]);
  const create = (await moduleFrom(files["pyodide.asm.mjs"])).default;
  const createPyodideModule = (module) => {
    module.onRuntimeInitialized = () => beforePython(module);
    return create(module);
  };
  const python = await loadPyodide({ indexURL: HOME, createPyodideModule, ...options });
  self.fetch = realFetch;
  return python;
}

function writeFile(FS, name, content) {
  const path = `${FS.cwd()}/${name}`;
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content, { canOwn: true });
}

function writeModules(FS, modules) {
  for (const [name, source] of Object.entries(modules)) writeFile(FS, `${name.replaceAll(".", "/")}.py`, source);
}

async function startPython({ files, modules }) {
  const python = await loadPython(files);
  python.unpackArchive(files["numpy.zip"], "zip");
  writeModules(python.FS, modules);
  return python.pyimport("prcore.exercises.in_browser").run;
}

// The first message goes to `start`, which gives the function that answers all later ones.
function serve(start) {
  self.onmessage = ({ ports: [port] }) => {
    let run = null;
    port.onmessage = async ({ data }) => {
      try {
        const reply = run ? run(data) : "ready";
        run ??= await start(data);
        port.postMessage(reply);
      } catch (error) {
        console.warn(error);
        port.postMessage(null);
      }
    };
  };
}

serve(startPython);

