// One exercise: its editor, saved with the student's other work at each keystroke, and its buttons.

export default function ({ parentElement, data, setStateValue }) {
  words = data.words;
  upgradeStorage();
  const root = parentElement.querySelector(".stack") ?? parentElement.appendChild(make("div", { className: "stack" }));
  root.send = (reply) => setStateValue("reply", reply);
  root.exercise ??= new ExercisePanel(root, data);
  return watchStorage(root, () => root.exercise.followStorage());
}

class ExercisePanel {
  constructor(root, data) {
    this.root = root;
    this.data = data;
    this.mayShowResults = true; // results outlast a panel, as when the language changes
    this.sandbox = Sandbox.shared(data.runtime, data.runner);
    this.sandbox.listener = () => this.showStatus();
    this.box = make("div", { className: "editor" });
    this.status = make("span", { className: "quiet", role: "status" });
    this.progress = make("progress", { max: 100, ariaLabel: say("starting") });
    this.problem = make("p", { className: "problem", role: "alert" });
    this.runButton = button(say("run"), () => this.run(), "primary");
    const download = button(say("downloadProgram"), () => this.download());
    const startAgain = button(say("startAgain"), () => this.startAgain());
    const buttons = make("div", { className: "row" }, this.runButton, download, startAgain, this.progress, this.status);
    root.append(this.box, buttons, this.problem);
    keepKeysIn(this.box);
    this.load();
  }

  // The editor comes first, so that on a slow line the student can write while Python downloads.
  async load() {
    this.showStatus();
    try {
      this.codeMirror = await loadCodeMirror(this.data.runtime);
      this.open();
      await this.sandbox.start();
    } catch {
      this.sandbox.announce("failed");
    }
  }

  stored() {
    return this.folder.text(this.data.record) || this.data.skeleton;
  }

  // A new editor, so that one student cannot undo their way back to another's program.
  open() {
    this.folder = Folder.current();
    this.editor?.destroy();
    const events = { onEdit: () => this.save(), onRun: () => this.run() };
    this.editor = pythonEditor(this.codeMirror, this.box, { text: this.stored(), ...events });
    this.saved = this.stored();
    this.ran = undefined;
    this.showStatus();
  }

  // Another student has sat down, or another tab has changed or cleared the program.
  followStorage() {
    if (!this.editor || (Folder.current().path === this.folder.path && this.stored() === this.saved)) return;
    this.open();
    if (this.mayShowResults) this.root.send("");
    this.mayShowResults = false;
  }

  save() {
    const isFirst = !this.folder.text(this.data.record);
    this.folder.set(this.data.record, this.editor.text());
    this.saved = this.stored();
    if (isFirst) queueMicrotask(announceChange); // for an assignment's checklist
    showStorageProblem(this.problem);
    this.showStatus();
  }

  async run() {
    if (!this.editor) return this.load();
    if (this.isRunning) return;
    const { name, calls, longestProgram, longestReply } = this.data;
    const editor = this.editor;
    const source = editor.text();
    if (source.length > longestProgram) {
      this.problem.textContent = say("tooLong", { most: longestProgram });
      return;
    }
    this.isRunning = true;
    this.showStatus();
    const outcomes = await this.sandbox.run(source, name, calls, longestReply - 6 * longestProgram).catch(() => null);
    this.isRunning = false;
    if (outcomes && editor === this.editor) {
      this.ran = source;
      this.mayShowResults = true;
      if (source === editor.text()) editor.mark(outcomes.at(-1).line);
      this.root.send(JSON.stringify({ source, outcomes }));
    }
    this.showStatus();
  }

  showStatus() {
    const { state, percent } = this.sandbox.status;
    let key = state;
    if (state === "ready" && this.ran !== undefined) key = this.ran === this.editor.text() ? "finished" : "edited";
    if (state === "ready" && this.isRunning) key = "running";
    const text = key === "ready" ? `${say("ready")} ${say("keys")}` : say(key, { percent });
    if (this.status.textContent !== text) this.status.textContent = text;
    this.progress.hidden = state === "ready" || state === "failed";
    if (state === "downloading") this.progress.value = percent;
    else this.progress.removeAttribute("value");
  }

  async startAgain() {
    const choice = await ask(this.root, [make("p", {}, say("startAgainQuestion"))], { yes: say("startAgain") });
    if (choice) this.editor?.replace(this.data.skeleton);
  }

  download() {
    const program = this.editor?.text() ?? this.data.skeleton;
    saveFile(this.data.file, new Blob([program, this.data.check], { type: "text/x-python" }));
  }
}
