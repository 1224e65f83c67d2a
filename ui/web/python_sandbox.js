// Python for programs that are not trusted. It runs in a worker, inside a frame that has an origin of its own, and
// so none of the app's storage or cookies. The frame's policy, which the worker inherits, forbids every connection.

const SANDBOX_POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
const GRACE = 3000; // milliseconds past Python's own time limit, after which the worker is ended
const PATIENCE = 120_000; // milliseconds for Python to start
const STOPPED = [{ value: null, error: "OutOfTime", line: 0, changed: false, printed: "" }];

// All that the frame does is start the worker, and hand it the port on which the page will talk to it.
function inFrame() {
  onmessage = ({ data, ports }) => {
    onmessage = null;
    window.worker = new Worker(`data:text/javascript,${encodeURIComponent(data)}`, { type: "module" });
    window.worker.postMessage(null, [...ports]);
  };
}

class Sandbox {
  constructor(runtime, runner) {
    this.runtime = runtime;
    this.runner = runner;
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
    const files = await this.pythonFiles();
    this.announce("starting");
    await this.connect();
    if ((await this.ask({ files, modules: this.runner.modules }, PATIENCE)) !== "ready") throw new Error("Python failed");
    this.announce("ready");
  }

  // Start the frame and its worker.
  async connect() {
    const policy = `<meta http-equiv="Content-Security-Policy" content="${SANDBOX_POLICY}">`;
    this.frame = make("iframe", { hidden: true, srcdoc: `${policy}<script>(${inFrame})()</script>` });
    this.frame.sandbox = "allow-scripts";
    await new Promise((resolve) => {
      this.frame.onload = resolve;
      document.body.append(this.frame);
    });
    const channel = new MessageChannel();
    this.port = channel.port1;
    this.frame.contentWindow.postMessage(this.runner.worker, "*", [channel.port2]);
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

  // The worker's answer, or null if none comes in time.
  ask(message, milliseconds) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(null), milliseconds);
      this.port.onmessage = ({ data }) => {
        clearTimeout(timer);
        resolve(data);
      };
      this.port.postMessage(message);
    });
  }

  stop() {
    this.frame?.remove();
    this.port?.close();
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

