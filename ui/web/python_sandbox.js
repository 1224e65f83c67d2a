// Python for programs that are not trusted. It runs in a worker, inside a frame that has an origin of its own, and
// so none of the app's storage or cookies. The frame's policy, which the worker inherits, forbids every connection.

const SANDBOX_POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data: blob:; worker-src data:";
const GRACE = 3000; // milliseconds past Python's own time limit, after which the worker is ended
const PATIENCE = 120_000; // milliseconds for Python to start
const STOPPED = [{ value: null, error: "OutOfTime", line: 0, changed: false, printed: "" }];

// The frame keeps the `opening` that a worker starts from, with Python compiled once. At each order it ends its
// worker and starts a new one, to which the page talks on the order's port. It never listens to a worker.
function inFrame() {
  onmessage = ({ data: { script, opening }, ports: [orders] }) => {
    onmessage = null;
    const { "pyodide.asm.wasm": wasm, ...files } = opening.files;
    const compiling = WebAssembly.compile(wasm);
    orders.onmessage = async ({ ports }) => {
      const compiled = await compiling;
      window.worker?.terminate();
      window.worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type: "module" });
      window.worker.postMessage({ ...opening, files, compiled }, [...ports]);
    };
  };
}

class Sandbox {
  constructor(runtime, runner) {
    this.runtime = runtime;
    this.runner = runner;
    this.status = { state: "starting", percent: 0 };
    this.listener = () => {};
    this.queue = Promise.resolve();
  }

  // One serves every exercise, and stays ready while the student visits other tabs and pages.
  static shared(runtime, runner) {
    if (window.casebookSandbox?.runtime.version !== runtime.version) {
      window.casebookSandbox = new Sandbox(runtime, runner);
    }
    return window.casebookSandbox;
  }

  announce(state, percent = 0) {
    this.status = { state, percent };
    this.listener();
  }

  start() {
    this.started ??= this.load().catch((error) => {
      this.stop();
      this.announce("failed");
      throw error;
    });
    return this.started;
  }

  async load() {
    this.announce("starting");
    if (!this.frame) await this.openFrame(await this.opening());
    this.announce("starting");
    const channel = new MessageChannel();
    this.port = channel.port1;
    this.orders.postMessage(null, [channel.port2]);
    if ((await this.reply(PATIENCE)) !== "ready") throw new Error("Python failed");
    this.announce("ready");
  }

  // What python_worker.js starts from.
  async opening() {
    return { files: await this.pythonFiles(), modules: this.runner.modules };
  }

  async openFrame(opening) {
    const policy = `<meta http-equiv="Content-Security-Policy" content="${SANDBOX_POLICY}">`;
    this.frame = make("iframe", { hidden: true, srcdoc: `${policy}<script>(${inFrame})()</script>` });
    this.frame.sandbox = "allow-scripts";
    await new Promise((resolve) => {
      this.frame.onload = resolve;
      document.body.append(this.frame);
    });
    const channel = new MessageChannel();
    this.orders = channel.port1;
    this.frame.contentWindow.postMessage({ script: this.runner.worker, opening }, "*", [channel.port2]);
  }

  async pythonFiles() {
    const names = Object.keys(this.runtime.sizes).filter((name) => !name.endsWith(".js"));
    const total = names.reduce((sum, name) => sum + this.runtime.sizes[name], 0);
    let received = 0;
    const onBytes = (count) => {
      received += count;
      this.announce("downloading", Math.floor((100 * received) / total));
    };
    const contents = await Promise.all(names.map((name) => runtimeFile(this.runtime, name, onBytes)));
    return Object.fromEntries(names.map((name, i) => [name, contents[i]]));
  }

  // What the worker says next, or null if nothing comes in time.
  reply(milliseconds) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(null), milliseconds);
      this.port.onmessage = ({ data }) => {
        clearTimeout(timer);
        resolve(data);
      };
    });
  }

  ask(message, milliseconds) {
    this.port.postMessage(message);
    return this.reply(milliseconds);
  }

  // A new worker in the same frame, which is much quicker than a new frame.
  renew() {
    this.queue = this.queue.then(async () => {
      await this.start(); // it may be starting again, after a program that hung
      this.port.close();
      this.started = null;
      await this.start();
    }).catch(() => {});
  }

  stop() {
    this.frame?.remove();
    this.port?.close();
    this.frame = null;
    this.started = null;
  }

  // What happened on loading the program and in each call, as prcore/exercises/in_browser.py reports it.
  run(source, name, calls, longestReply) {
    const turn = this.queue.then(() => this.runNow({ source, name, calls, seconds: this.runner.seconds }, longestReply));
    this.queue = turn.catch(() => {});
    return turn;
  }

  async runNow(request, longestReply) {
    await this.start();
    const reply = await this.ask(JSON.stringify(request), 1000 * request.seconds + GRACE);
    try {
      const outcomes = reply.length <= longestReply && JSON.parse(reply);
      if (outcomes.length > 0 && outcomes.every((outcome) => "error" in outcome)) return outcomes;
    } catch {
      // It hung outside Python's own loops, or it broke Python.
    }
    this.stop();
    this.start().catch(() => {});
    return STOPPED;
  }
}

