// The marking page. Of all that it reads, only student numbers and the short answers to questions go to the server.

export default function ({ parentElement, data, setStateValue }) {
  words = data.words;
  const version = [data.version, data.storageKey, words.language].join();
  if (parentElement.desk?.version !== version) {
    parentElement.desk?.root.remove();
    parentElement.desk = new Desk(parentElement, data, version);
  }
  parentElement.desk.send = (request) => setStateValue("answers", JSON.stringify(request));
  parentElement.desk.hear(data.checked);
}

class Desk {
  constructor(parent, data, version) {
    this.data = data;
    this.version = version;
    this.verdicts = new Map(); // by the file's id
    this.readers = new Map(); // likewise, for the files that were added during this visit
    this.root = parent.appendChild(make("div", { className: "stack marking" }));
    keepKeysIn(this.root);
    this.status = make("p", { role: "status" }, say("loading"));
    this.problem = make("p", { className: "problem", role: "alert" });
    this.root.append(this.status, this.problem);
    this.queue = Promise.resolve();
    this.inTurn(() => this.open());
  }

  // Reading and marking take turns, so files can be added at any time.
  inTurn(action) {
    this.queue = this.queue.then(action).catch((error) => this.complain(error));
  }

  complain(error) {
    if (!(error instanceof Refusal)) console.error(error);
    this.problem.textContent = error instanceof Refusal ? error.message : say("toolsFailed");
  }

  async open() {
    window.casebookMarkingTools ??= await runtimeModule(this.data.runtime, "marking.js");
    tools = window.casebookMarkingTools;
    this.progress = new Progress(this.data.assignment.name, this.data.storageKey);
    await this.progress.load();
    this.build();
    this.progress.onProblem = () => this.showStorageProblem();
    await this.update();
  }

  build() {
    const readAgain = (file) => this.readers.get(file.id)?.().then(readDraft);
    this.scoring = new ScoringPanel(this.data.css, readAgain, () => this.showMarks());
    this.aboutList = make("div", { className: "row" });
    this.toCheck = make("div", { className: "stack" });
    this.howClassDid = make("div", { className: "class" });
    this.unfinished = make("p", { className: "problem" });
    this.storageProblem = make("p", { className: "problem pinned", role: "alert" });
    this.everyMark = make("details", { className: "marks" }, make("summary", {}, say("everyMark")), make("div"));
    this.everyMark.ontoggle = () => this.showMarks();
    const inputs = [
      this.chooser("chooseList", { accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.xls" }, ([file]) => this.takeList(file)),
      this.chooser("chooseFiles", { multiple: true }, (files) => this.takeFiles(files)),
      this.chooser("chooseFolder", { webkitdirectory: true }, (files) => this.takeFiles(files)),
    ];
    const downloads = [
      button(say("gradeSheet"), () => this.download("marks.xlsx", gradeSheet), "primary"),
      button(say("feedback"), () => this.download("feedback.zip", feedbackZip)),
    ];
    this.later = make(
      "div",
      { className: "stack" },
      ...section("h2", say("stepCheck"), [this.toCheck]),
      ...section("h2", say("stepClass"), [this.howClassDid]),
      ...section("h2", say("stepScore"), [this.scoring.element]),
      ...section("h2", say("stepDownload"), [make("div", { className: "row" }, ...downloads), this.unfinished]),
      note(say("lateness")),
      this.everyMark,
    );
    this.root.replaceChildren(
      make("h2", {}, say("stepFiles")),
      make("div", { className: "row" }, ...inputs.flat(), button(say("forget"), () => this.forget())),
      note(say("filesHelp")),
      this.aboutList,
      this.status,
      this.problem,
      this.later,
      this.storageProblem,
    );
  }

  chooser(label, properties, take) {
    const input = make("input", { type: "file", hidden: true, ...properties });
    input.onchange = () => {
      const files = [...input.files];
      input.value = ""; // so that the same file can be chosen again
      if (files.length > 0) this.change(() => take(files));
    };
    return [button(say(label), () => input.click()), input];
  }

  // Do something to the stored marking. Programs that are running give way to it, and then go on.
  change(action) {
    this.problem.textContent = "";
    this.changesWaiting = (this.changesWaiting ?? 0) + 1;
    this.inTurn(async () => {
      this.changesWaiting -= 1;
      await action().catch((error) => this.complain(error));
      await this.update();
    });
  }

  get mustGiveWay() {
    return this.changesWaiting > 0 || !this.root.isConnected;
  }

  async takeList(file) {
    await this.progress.set("list", await readClassList(file, this.data.headings));
  }

  async takeFiles(files) {
    const refused = new Map(this.book.refused.map((file) => [file.path, file.id]));
    const saved = [];
    for (const file of files) {
      for await (const found of filesUnder(chosenFile(file))) {
        if (saved.length >= MOST_FILES) throw new Refusal(say("tooManyFiles", { most: MOST_FILES }));
        this.status.textContent = say("reading", { done: saved.length });
        const handIn = await readHandIn(found, this.data.assignment.name);
        if (refused.has(handIn.path)) this.progress.remove(`file:${refused.get(handIn.path)}`); // it was repaired
        refused.delete(handIn.path);
        const id = this.progress.digest(handIn);
        this.readers.set(id, found.read);
        saved.push(this.progress.set(`file:${id}`, handIn));
      }
    }
    await Promise.all(saved);
  }

  forget() {
    if (confirm(say("confirmForget"))) this.change(() => this.progress.clear());
  }

  async update() {
    const book = new Markbook(this.progress, this.data, this.verdicts);
    this.book = book;
    this.isMarked = false;
    this.showFiles();
    this.showMarks();
    await this.checkAnswers(book);
    this.showMarks();
    await this.runPrograms(book);
    this.isMarked = !this.mustGiveWay;
    this.showMarks();
  }

  async checkAnswers(book) {
    const { batch, answer: longest } = this.data.limits;
    const questions = book.tasks.filter((task) => task.kind === "question");
    const files = book.marked.map((student) => student.file).filter((file) => !this.verdicts.has(file.id));
    const typed = (file) => questions.map((task) => [task.id, textOf(file, task).trim().slice(0, longest).toWellFormed()]);
    for (let done = 0; questions.length > 0 && done < files.length && !this.mustGiveWay; done += batch) {
      this.status.textContent = say("checking", { done, total: files.length });
      const some = files.slice(done, done + batch);
      const students = some.map((file) => [studentKey(file.number).toWellFormed(), Object.fromEntries(typed(file))]);
      const results = await new Promise((resolve) => {
        this.asked = { id: Math.random().toString(36), resolve };
        this.send({ id: this.asked.id, students });
      });
      for (const [i, file] of some.entries()) this.verdicts.set(file.id, results[i]);
    }
  }

  hear(checked) {
    if (checked && checked.id === this.asked?.id) this.asked.resolve(checked.results);
  }

  async runPrograms(book) {
    const waiting = new Map(); // by record, so that identical programs run once
    for (const { file } of book.marked) {
      const programs = book.programsOf(file);
      const isWritten = programs.some(({ source }) => source.trim());
      if (isWritten && !this.progress.get(book.runRecord(file))) waiting.set(book.runRecord(file), programs);
    }
    if (waiting.size === 0 || this.mustGiveWay) return;
    const marker = new ProgramMarker(this.data);
    try {
      this.status.textContent = say("running", { done: 0, total: waiting.size });
      await marker.start();
      for (const [done, [record, programs]] of [...waiting].entries()) {
        if (this.mustGiveWay) return;
        this.status.textContent = say("running", { done, total: waiting.size });
        await this.progress.set(record, await marker.grades(programs, waiting.size - done));
      }
    } finally {
      marker.stop();
    }
  }

  showFiles() {
    const { book } = this;
    const choose = (record, value) => this.change(() => this.progress.set(record, value));
    this.later.hidden = book.files.length + book.refused.length === 0;
    this.toCheck.replaceChildren(...thingsToCheck(book, choose));
    this.aboutList.replaceChildren();
    if (!book.list) return;
    const { titles, column } = book.layout;
    const columns = titles.map((title, i) => [i, title.trim() || say("columnAt", { position: i + 1 })]);
    this.aboutList.append(
      make("p", {}, say("listRead", { file: book.list.file, students: book.listed.size })),
      menu(say("numberColumn"), columns, column, (i) => choose("list", { ...book.list, column: Number(i) })),
    );
  }

  showMarks() {
    const { book } = this;
    this.showStorageProblem();
    if (book.tasks.length > 0) this.scoring.show(book);
    this.howClassDid.replaceChildren(classTable(book));
    if (this.everyMark.open) this.everyMark.lastChild.replaceChildren(marksTable(book));
    const count = book.marked.filter((student) => book.marksOf(student).total === null).length;
    this.unfinished.textContent = count > 0 ? say("unfinished", { count }) : "";
    if (!this.isMarked) return;
    const left = book.tasks.filter((task) => task.kind === "discussion").flatMap((task) => book.unscored(task)).length;
    this.status.textContent = book.files.length > 0 ? say("upToDate", { total: book.marked.length, left }) : "";
  }

  showStorageProblem() {
    this.storageProblem.textContent = this.progress.problem && say(this.progress.problem);
  }

  async download(ending, makeBlob) {
    try {
      saveFile(`${fileName(this.data.assignment.name)}_${ending}`, await makeBlob(this.book));
    } catch (error) {
      this.complain(error);
    }
  }
}
