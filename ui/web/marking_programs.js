// Running students' programs. Each student has a new worker, which is thrown away afterwards, and only one runs at a
// time. The right answers are in another sandbox, the judge, which sees what programs return and runs none.

const MOST_SANDBOXES = 3; // the others get a new worker ready while one runs
const JUDGE_PATIENCE = 20_000; // milliseconds

// A sandbox that begins with `opening`, as marking_worker.js reads it.
class PythonCopy extends Sandbox {
  constructor(runner, opening) {
    super(null, runner);
    this.opening = () => opening;
  }
}

class ProgramMarker {
  constructor({ runtime, runner, limits }) {
    this.runtime = runtime;
    this.runner = runner;
    this.limits = limits;
    this.sandboxes = []; // in the order of their turns
  }

  async start() {
    const { "numpy.zip": wheel, ...files } = await new Sandbox(this.runtime, this.runner).pythonFiles();
    const entries = await zipEntries(new Blob([wheel]));
    const contents = [];
    for (const entry of entries) contents.push(await entry.getData(new tools.zip.Uint8ArrayWriter()));
    const numpy = entries.map((entry) => [entry.filename, entry.uncompressedSize]);
    // A Blob is not copied when it is sent to a frame and on to each worker.
    const opening = { files, numpy, numpyContents: new Blob(contents), modules: this.runner.modules };
    const first = new PythonCopy(this.runner, opening);
    await first.start();
    const snapshot = await first.ask("snapshot", PATIENCE);
    first.stop();
    if (!snapshot) throw new Error("Python failed");
    this.opening = { ...opening, snapshot: new Blob([snapshot]) };
    this.judge = this.copy("prcore.exercises.grading");
  }

  copy(entry) {
    const sandbox = new PythonCopy(this.runner, { ...this.opening, entry });
    sandbox.start().catch(() => {}); // it is tried again when it is needed
    return sandbox;
  }

  // The grades of one student's `programs`, each {exercise, source}. `left` counts this student and those to come.
  async grades(programs, left) {
    const wanted = Math.min(left, MOST_SANDBOXES, navigator.hardwareConcurrency ?? 1);
    while (this.sandboxes.length < wanted) this.sandboxes.push(this.copy("prcore.exercises.in_browser"));
    const [sandbox] = this.sandboxes;
    await sandbox.run("def f(): pass", "f", [], this.limits.reply); // it starts again if an earlier program killed it
    const grades = [];
    for (const { exercise, source } of programs) grades.push(await this.grade(sandbox, exercise, source));
    this.sandboxes.shift();
    if (left > wanted) {
      sandbox.renew();
      this.sandboxes.push(sandbox);
    } else {
      sandbox.stop();
    }
    return grades;
  }

  async grade(sandbox, { name, cases, fresh }, source) {
    if (!source.trim()) return { grade: "wrong" };
    const calls = cases.map(([inputs]) => inputs);
    const outcomes = await sandbox.run(source, name, calls, this.limits.reply);
    for (let tries = 0; tries < 2; tries += 1) {
      await this.judge.start();
      const reply = await this.judge.ask(JSON.stringify({ cases, fresh, outcomes }), JUDGE_PATIENCE);
      if (reply) return JSON.parse(reply);
      this.judge.stop();
    }
    return { grade: "notRun" };
  }

  stop() {
    for (const sandbox of [this.judge, ...this.sandboxes]) sandbox?.stop();
  }
}

