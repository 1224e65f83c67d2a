// The report page. It works on the browser's storage alone, so it carries on while the server is away.

export default function ({ parentElement, data, setStateValue }) {
  words = data.words;
  upgradeStorage();
  if (parentElement.editor?.data.handIn?.name !== data.handIn?.name) {
    parentElement.editor?.root.remove();
    parentElement.editor = null;
  }
  parentElement.editor ??= new Editor(parentElement, data.handIn);
  const editor = parentElement.editor;
  editor.data = data;
  editor.askForQuestions = (student) => setStateValue("student", student);
  editor.redraw();
  drawWaitingCharts(data.vega);
  return watchStorage(parentElement, () => editor.redraw());
}

// Replacing the children would take the focus from a box that is being typed in, so only a real change does it.
function showChildren(parent, children) {
  const isSame = children.length === parent.children.length && children.every((c, i) => c === parent.children[i]);
  if (!isSame) parent.replaceChildren(...children);
}

function saveHtml(name, html) {
  saveFile(`${name}.html`, new Blob([html], { type: "text/html;charset=utf-8" }));
}

class Editor {
  constructor(parent, handIn) {
    this.root = parent.appendChild(make("div", { className: "stack" }));
    keepKeysIn(this.root);
    this.number = numberBox(this.root, say("number"));
    this.cards = new Map(); // by folder and entry
    this.entries = make("div", { className: "stack" });
    this.practice = make("div", { className: "stack" });
    this.tasks = make("div", { className: "stack" });
    this.others = make("div", { className: "stack" });
    this.otherStudents = make("details", {}, make("summary", {}, say("otherStudents")), this.others);
    this.status = make("p", { role: "status" });
    this.problem = make("p", { className: "problem pinned", role: "alert" });

    const chooser = make("input", { type: "file", accept: ".html,.htm", hidden: true });
    chooser.onchange = async () => {
      if (chooser.files.length > 0) await this.open(chooser.files[0]);
      chooser.value = ""; // so that the same file can be chosen again
    };
    this.fullLength = make("input", { type: "checkbox" });
    this.fullLength.onchange = () => {
      if (this.fullLength.checked) this.folder.set(FULL_LENGTH, "yes");
      else this.folder.remove([FULL_LENGTH]);
    };
    const about = [this.number.element, this.field("field:name", "name")];
    if (!handIn) about.push(this.field("field:course", "course"));
    const actions = [
      button(say(handIn ? "downloadHandIn" : "download"), () => this.download(), "primary"),
      button(say("open"), () => chooser.click()),
      button(say("clear"), () => this.clearOwn()),
    ];
    this.root.append(
      make("div", { className: "row" }, ...about),
      make("div", { className: "row" }, ...actions, chooser),
      make("label", { className: "tick" }, this.fullLength, say("fullLength")),
      this.status,
    );
    if (handIn) {
      this.root.append(make("h2", {}, say("yourAnswers")), this.tasks, make("h2", {}, say("addedResults")), this.entries);
    } else {
      this.root.append(make("h2", {}, say("experiments")), this.entries);
      this.root.append(make("h2", {}, say("summary")), this.field("field:summary", "summaryPrompt", "textarea"));
      this.root.append(make("h2", {}, say("practiceResults")), this.practice);
    }
    this.root.append(this.otherStudents, this.problem);
  }

  // A text box that saves at every keystroke, so that nothing depends on the server.
  field(name, label, tag = "input") {
    const box = make(tag, { name, autocomplete: "off" });
    box.oninput = () => {
      this.folder.set(name, box.value);
      showStorageProblem(this.problem);
    };
    return make("label", {}, say(label), box);
  }

  redraw() {
    const folder = Folder.current();
    if (folder.path !== this.folder?.path) this.tell("");
    this.folder = folder;
    this.number.refresh();

    const handIn = this.data.handIn;
    if (handIn && handIn.student !== folder.student) this.askForQuestions(folder.student);
    const tasks = this.hasQuestions() && folder.student ? handIn.tasks : [];
    this.tasks.replaceChildren(...tasks.map((task) => taskCard(folder, handIn, task)));
    if (handIn && !folder.student) this.tasks.append(note(say("numberAndName")));
    this.fullLength.checked = Boolean(folder.text(FULL_LENGTH));

    const entries = this.shownEntries();
    const cards = entries.map((entry, i) => this.placedCard(entry, i, entries.length));
    showChildren(this.entries, cards.length > 0 ? cards : [note(say(handIn ? "noAddedResults" : "noExperiments"))]);
    for (const box of this.root.querySelectorAll("input[name], textarea[name]")) {
      const text = folder.text(box.name);
      if (box.value !== text) box.value = text;
    }

    const results = practiceResults(folder, this.data.catalogue);
    this.practice.replaceChildren(...(results.length > 0 ? results : [note(say("noAnswers"))]));
    const others = Folder.all().filter((other) => other.path !== folder.path);
    this.others.replaceChildren(...others.map((other) => this.otherStudent(other)));
    this.otherStudents.hidden = others.length === 0;
    showStorageProblem(this.problem);
  }

  hasQuestions() {
    return this.data.handIn?.student === this.folder.student;
  }

  shownEntries() {
    return this.data.handIn ? entriesAddedIn(this.folder, this.data.handIn) : entriesOf(this.folder);
  }

  tell(text, isProblem = false) {
    this.status.textContent = text;
    this.status.className = isProblem ? "problem" : "success";
  }

  placedCard(entry, position, count) {
    const key = this.folder.path + entry.id;
    if (!this.cards.has(key)) this.cards.set(key, this.card(entry));
    const card = this.cards.get(key);
    const [up, down] = card.querySelectorAll("button");
    up.disabled = position === 0;
    down.disabled = position === count - 1;
    card.querySelector("h3").textContent = say("numbered", { position: position + 1, title: entry.title });
    return card;
  }

  card(entry) {
    const buttons = [
      button(say("up"), () => this.move(entry.id, -1)),
      button(say("down"), () => this.move(entry.id, 1)),
      button(say("remove"), () => this.remove(entry)),
    ];
    const preview = make("details", {}, make("summary", {}, say("preview")));
    preview.addEventListener("toggle", async () => preview.append(await this.preview(entry.id)), { once: true });
    return make(
      "section",
      { className: "card stack" },
      make("div", { className: "row" }, make("h3"), ...buttons),
      note(settingsLine(entry)),
      preview,
      this.field(`discussion:${entry.id}`, "discussion", "textarea"),
    );
  }

  async preview(id) {
    const folder = this.folder;
    await drawWaitingCharts(this.data.vega);
    const entry = folder.get(`entry:${id}`);
    const { results } = await contentOf(entry);
    const srcdoc = htmlDocument(entry.title, this.data.css, make("body", {}, results));
    return make("iframe", { sandbox: "", title: entry.title, srcdoc });
  }

  move(id, by) {
    const ids = entriesOf(this.folder).map((entry) => entry.id);
    const shown = this.shownEntries().map((entry) => entry.id);
    const to = ids.indexOf(shown[shown.indexOf(id) + by]);
    ids.splice(ids.indexOf(id), 1);
    ids.splice(to, 0, id);
    this.folder.set("order", ids);
    this.redraw();
    const [up, down] = this.cards.get(this.folder.path + id).querySelectorAll("button");
    const stillUseful = by < 0 ? [up, down] : [down, up];
    stillUseful.find((each) => !each.disabled).focus();
  }

  remove({ id, title }) {
    if (!confirm(say("confirmRemove", { title }))) return;
    this.folder.remove([`entry:${id}`, `discussion:${id}`]);
    this.redraw();
  }

  async download() {
    if (this.isDownloading) return; // a double click
    this.isDownloading = true;
    try {
      const allDrawn = await drawWaitingCharts(this.data.vega);
      if (this.data.handIn) await this.saveHandIn();
      else await this.saveReport();
      if (!allDrawn) this.tell(say("chartsMissing"), true);
    } finally {
      this.isDownloading = false;
    }
  }

  async saveReport() {
    this.tell("");
    const name = fileName(this.folder.number, this.folder.text("field:name"), "lab_report");
    saveHtml(name, await reportFile(this.folder, this.data.catalogue, this.data.css));
  }

  async saveHandIn() {
    const folder = this.folder;
    const name = folder.text("field:name");
    if (!folder.student || !name.trim()) return this.tell(say("numberAndName"), true);
    for (let waits = 0; waits < 100 && !this.hasQuestions(); waits += 1) {
      await new Promise((resolve) => setTimeout(resolve, 100)); // the number was typed a moment ago
    }
    if (!this.hasQuestions() || folder.path !== this.folder.path) return this.tell(say("noQuestions"), true);
    const { handIn, css } = this.data;
    saveHtml(fileName(folder.number, name, handIn.name), await handInFile(folder, handIn, css));
    const empty = handIn.tasks.filter((task) => !folder.text(task.record).trim());
    const tasks = empty.map((task) => task.title).join(say("listSeparator"));
    const steps = lackingResults(folder, handIn).map((task) => task.title).join(say("listSeparator"));
    if (tasks) this.tell(say("unanswered", { tasks }), true);
    else if (steps) this.tell(say("resultsLacking", { steps }), true);
    else this.tell(say("handInReady"));
  }

  async open(file) {
    this.tell("");
    try {
      const outcome = await openReport(this.root, file);
      announceChange();
      this.tell(outcome);
    } catch (error) {
      this.tell(error instanceof Refusal ? error.message : say("draftDamaged", { file: file.name }), true);
    }
  }

  otherStudent(folder) {
    const open = () => {
      folder.makeCurrent();
      announceChange();
    };
    const remove = () => {
      if (confirm(say("confirmClear", { work: describeWork(folder) }))) folder.clear();
      announceChange();
    };
    const buttons = [button(say("openWork"), open), button(say("deleteWork"), remove)];
    return make("div", { className: "row" }, note(describeWork(folder)), ...buttons);
  }

  clearOwn() {
    if (!confirm(say("confirmClear", { work: describeWork(this.folder) }))) return;
    this.folder.clear();
    if (Folder.all().length > 0) {
      Folder.of("").makeCurrent();
    } else {
      storage.remove("current");
      storage.remove("format");
    }
    location.reload(); // a new visit, so that uploads go too
  }
}
