// The report page. It works on the browser's storage alone, so it carries on while the server is away.

export default function ({ parentElement, data }) {
  words = data.words;
  upgradeStorage();
  parentElement.editor ??= new Editor(parentElement);
  const editor = parentElement.editor;
  editor.data = data;
  editor.redraw();
  drawWaitingCharts(data.vega);
  return watchStorage(parentElement, () => editor.redraw());
}

// Replacing the children would take the focus from a box that is being typed in, so only a real change does it.
function showChildren(parent, children) {
  const isSame = children.length === parent.children.length && children.every((c, i) => c === parent.children[i]);
  if (!isSame) parent.replaceChildren(...children);
}

class Editor {
  constructor(parent) {
    this.root = parent.appendChild(make("div", { className: "stack" }));
    this.number = numberBox(this.root, say("number"));
    this.cards = new Map(); // by folder and entry
    this.entries = make("div", { className: "stack" });
    this.practice = make("div", { className: "stack" });
    this.others = make("div", { className: "stack" });
    this.otherStudents = make("details", {}, make("summary", {}, say("otherStudents")), this.others);
    this.status = make("p", { role: "status" });
    this.problem = make("p", { className: "problem pinned", role: "alert" });

    const chooser = make("input", { type: "file", accept: ".html,.htm", hidden: true });
    chooser.onchange = async () => {
      if (chooser.files.length > 0) await this.open(chooser.files[0]);
      chooser.value = ""; // so that the same file can be chosen again
    };
    const about = [this.number.element, this.field("field:name", "name"), this.field("field:course", "course")];
    const actions = [
      button(say("download"), () => this.download(), "primary"),
      button(say("open"), () => chooser.click()),
      button(say("clear"), () => this.clearOwn()),
    ];
    this.root.append(
      make("div", { className: "row" }, ...about),
      make("div", { className: "row" }, ...actions, chooser),
      this.status,
      make("h2", {}, say("experiments")),
      this.entries,
      make("h2", {}, say("summary")),
      this.field("field:summary", "summaryPrompt", "textarea"),
      make("h2", {}, say("practiceResults")),
      this.practice,
      this.otherStudents,
      this.problem,
    );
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

    const entries = entriesOf(folder);
    const cards = entries.map((entry, i) => this.placedCard(entry, i, entries.length));
    showChildren(this.entries, cards.length > 0 ? cards : [note(say("noExperiments"))]);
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
    const settings = entry.settings.map(([label, value]) => say("labelled", { label, value }));
    const preview = make("details", {}, make("summary", {}, say("preview")));
    preview.addEventListener("toggle", async () => preview.append(await this.preview(entry.id)), { once: true });
    return make(
      "section",
      { className: "card stack" },
      make("div", { className: "row" }, make("h3"), ...buttons),
      note(settings.join(" · ")),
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
    const from = ids.indexOf(id);
    ids.splice(from, 1);
    ids.splice(from + by, 0, id);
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
      this.tell(allDrawn ? "" : say("chartsMissing"), true);
      const html = await reportFile(this.folder, this.data.catalogue, this.data.css);
      saveFile("lab_report.html", new Blob([html], { type: "text/html;charset=utf-8" }));
    } finally {
      this.isDownloading = false;
    }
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
