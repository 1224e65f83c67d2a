// The worker that python_sandbox.js starts. It is handed every file that it needs, since it can fetch none.

const HOME = "https://runtime.invalid/";

async function moduleFrom(bytes) {
  return import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);
}

async function startPython({ files, modules }) {
  const realFetch = self.fetch;
  self.fetch = async (address) => {
    const headers = { "Content-Type": "application/wasm" };
    return new Response(files[String(address).slice(HOME.length)], { headers });
  };
  const { loadPyodide } = await moduleFrom(files["pyodide.mjs"]);
  const createPyodideModule = (await moduleFrom(files["pyodide.asm.mjs"])).default;
  const python = await loadPyodide({ indexURL: HOME, createPyodideModule });
  self.fetch = realFetch;

  python.unpackArchive(files["numpy.zip"], "zip");
  for (const [name, source] of Object.entries(modules)) {
    const path = `${python.FS.cwd()}/${name.replaceAll(".", "/")}.py`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, source);
  }
  return python.pyimport("prcore.exercises.in_browser").run;
}

self.onmessage = ({ ports: [port] }) => {
  let run = null;
  port.onmessage = async ({ data }) => {
    try {
      const reply = run ? run(data) : "ready";
      run ??= await startPython(data);
      port.postMessage(reply);
    } catch (error) {
      console.warn(error);
      port.postMessage(null);
    }
  };
};
