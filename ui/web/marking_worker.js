// Added to python_worker.js for marking, where every student gets a worker and a Python of their own.
// Starting Python takes seconds, so one worker starts it, and the others begin from a copy of that one's memory.

// NumPy's compiled parts live partly outside that memory. Loaded in the same order before Python starts, they land at
// the same addresses in every worker. Its other compiled parts are loaded when a program imports them.
const LOADED_BY_IMPORT = /\/(_multiarray_umath|_umath_linalg)\..*\.so$/;

// With no `snapshot`, the worker answers with one. With one, it answers as the `run` of the module `entry` does.
// `numpy` lists its files as [name, size], and `numpyContents` holds them end to end.
async function startCopy({ numpy, numpyContents, modules, snapshot, entry, ...runtime }) {
  const contents = await numpyContents.arrayBuffer();

  function beforePython(module) {
    let start = 0;
    for (const [name, size] of numpy) {
      writeFile(module.FS, name, new Uint8Array(contents, start, size));
      start += size;
    }
    writeModules(module.FS, modules);
    for (const [name] of numpy) {
      if (LOADED_BY_IMPORT.test(name)) module.loadDynamicLibrary(`${module.FS.cwd()}/${name}`, { nodelete: true }, {});
    }
    if (snapshot) module._malloc(snapshot.size); // the memory grows, so that the copy fits
  }

  if (snapshot) {
    const memory = await snapshot.arrayBuffer();
    const python = await loadPython(runtime, { _loadSnapshot: memory }, beforePython);
    memory.transfer(0); // frees it at once
    return python.pyimport(entry).run;
  }
  const python = await loadPython(runtime, { _makeSnapshot: true }, beforePython);
  python.runPython("import numpy.ma, prcore.exercises.in_browser");
  return () => python.makeMemorySnapshot();
}

serve(startCopy);
