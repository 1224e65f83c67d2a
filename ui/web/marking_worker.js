// Added to python_worker.js for marking, where every student gets a worker and a Python of their own.
// Starting Python takes seconds, so one worker starts it, and the others begin from a copy of that one's memory.

// NumPy's compiled parts live partly outside that memory. Loaded in the same order before Python starts, they land at
// the same addresses in every worker. Its other compiled parts are loaded when a program imports them.
const LOADED_BY_IMPORT = /\/(_multiarray_umath|_umath_linalg)\..*\.so$/;

// With no `snapshot`, the worker answers with one. With one, it answers as the `run` of the module `entry` does.
async function startCopy({ files, numpy, modules, snapshot, entry }) {
  function beforePython(module) {
    for (const [name, bytes] of numpy) writeFile(module.FS, name, bytes);
    writeModules(module.FS, modules);
    for (const [name] of numpy) {
      if (LOADED_BY_IMPORT.test(name)) module.loadDynamicLibrary(`${module.FS.cwd()}/${name}`, { nodelete: true }, {});
    }
    if (snapshot) module._malloc(snapshot.length); // the memory grows, so that the copy fits
  }

  if (snapshot) {
    const python = await loadPython(files, { _loadSnapshot: snapshot }, beforePython);
    return python.pyimport(entry).run;
  }
  const python = await loadPython(files, { _makeSnapshot: true }, beforePython);
  python.runPython("import numpy.ma, prcore.exercises.in_browser");
  return () => python.makeMemorySnapshot();
}

serve(startCopy);
