// Running students' programs. Each student has a new sandbox, which is thrown away afterwards, and only one runs at a
// time. The right answers are in another sandbox, the judge, which sees what programs return and runs none.

const MOST_WAITING = 3; // sandboxes that start while another runs
const JUDGE_PATIENCE = 20_000; // milliseconds

// A sandbox that begins with `opening`, as marking_worker.js reads it.
class PythonCopy extends Sandbox {
  constructor(runner, opening) {
    super(null, runner);
    this.opening = opening;
  }

  async load() {
    await this.connect();
    if ((await this.ask(this.opening, PATIENCE)) !== "ready") throw new Error("Python failed");
  }
}

class ProgramMarker {
  constructor({ runtime, runner, limits }) {
    this.runtime = runtime;
    this.runner = runner;
    this.limits = limits;
    this.waiting = [];
  }

  async start() {
    const { "numpy.zip": wheel, ...files } = await new Sandbox(this.runtime, this.runner).pythonFiles();
    const numpy = [];
    for (const entry of await zipEntries(new Blob([wheel]))) {
      numpy.push([entry.filename, await entry.getData(new tools.zip.Uint8ArrayWriter())]);
    }
    const opening = { files, numpy, modules: this.runner.modules };
    const first = new PythonCopy(this.runner, opening);
    await first.start();
    const snapshot = await first.ask("snapshot", PATIENCE);
    first.stop();
    if (!snapshot) throw new Error("Python failed");
    this.opening = { ...opening, snapshot };
    this.judge = this.copy("prcore.exercises.grading");
  }

  copy(entry) {
    const sandbox = new PythonCopy(this.runner, { ...this.opening, entry });
    sandbox.start().catch(() => {}); // it is tried again when it is needed
    return sandbox;
  }

  // The grades of one student's `programs`, each {exercise, source}. `left` counts this student and those to come.
  async grades(programs, left) {
    const wanted = Math.min(left, MOST_WAITING, navigator.hardwareConcurrency ?? 1);
    while (this.waiting.length < wanted) this.waiting.push(this.copy("prcore.exercises.in_browser"));
    const sandbox = this.waiting.shift();
    try {
      await sandbox.run("def f(): pass", "f", [], this.limits.reply); // it starts again if an earlier program killed it
      const grades = [];
      for (const { exercise, source } of programs) grades.push(await this.grade(sandbox, exercise, source));
      return grades;
    } finally {
      sandbox.stop();
    }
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
    for (const sandbox of [this.judge, ...this.waiting]) sandbox?.stop();
  }
}

