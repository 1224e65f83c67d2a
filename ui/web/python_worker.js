// The worker that python_sandbox.js starts. It is handed every file that it needs, since it can fetch none.

const HOME = "https://runtime.invalid/";

function moduleFrom(bytes) {
  return import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
}

// `compiled` is Python's WebAssembly, which Pyodide would compile again.
// `beforePython` is given Emscripten's module when its memory and file system are ready.
async function loadPython({ files, compiled }, options = {}, beforePython = () => {}) {
  const realFetch = self.fetch;
  self.fetch = async (address) => new Response(files[String(address).slice(HOME.length)]);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    return { module: compiled, instance: await WebAssembly.instantiate(compiled, imports) };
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

async function startPython(opening) {
  const python = await loadPython(opening);
  python.unpackArchive(opening.files["numpy.zip"], "zip");
  writeModules(python.FS, opening.modules);
  return python.pyimport("prcore.exercises.in_browser").run;
}

// The frame's message goes to `start`, which gives the function that answers the page.
function serve(start) {
  self.onmessage = ({ data: opening, ports: [port] }) => {
    async function answer(work) {
      try {
        port.postMessage(await work());
      } catch (error) {
        console.warn(error);
        port.postMessage(null);
      }
    }

    answer(async () => {
      const run = await start(opening);
      port.onmessage = ({ data }) => answer(() => run(data));
      return "ready";
    });
  };
}

serve(startPython);

