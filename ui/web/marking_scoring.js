// Reading one task through the whole class, and scoring it from the keyboard. Each keystroke is saved.

class ScoringPanel {
  // `readAgain(file)` gives its draft, if it was added during this visit. `onScore` hears of each finished score.
  constructor(css, readAgain, onScore) {
    this.css = css;
    this.readAgain = readAgain;
    this.onScore = onScore;
    this.menus = make("div", { className: "row" });
    this.answer = make("div", { className: "stack answer" });
    this.place = make("p", { className: "quiet" });
    this.problem = make("p", { className: "problem", role: "alert" });
    this.scoreLabel = make("span");
    this.score = make("input", { inputMode: "decimal", autocomplete: "off", maxLength: 12 });
    this.comment = make("input", { autocomplete: "off", maxLength: 2000 });
    for (const box of [this.score, this.comment]) {
      box.oninput = () => this.save();
      box.onchange = () => this.onScore();
      box.onkeydown = (event) => {
        if (event.key === "Enter" && !event.isComposing) this.move(event.shiftKey ? -1 : 1);
      };
    }
    this.boxes = make(
      "div",
      { className: "row boxes" },
      make("label", { className: "score" }, this.scoreLabel, this.score),
      make("label", { className: "comment" }, say("comment"), this.comment),
      button(say("previous"), () => this.move(-1)),
      button(say("next"), () => this.move(1)),
    );
    const parts = [this.menus, this.boxes, this.problem, this.place, this.answer];
    this.element = make("div", { className: "card stack scoring" }, ...parts);
  }

  // It stays on the same task and student if it can.
  show(book) {
    const isSame = book === this.book;
    this.book = book;
    this.task ??= book.tasks.find((task) => task.kind === "discussion") ?? book.tasks[0];
    if (!isSame) this.openTask(this.task, this.student?.key);
    else if (this.task.kind !== "discussion") this.showAnswer();
  }

  openTask(task, key) {
    const { book } = this;
    this.task = task;
    this.students = book.marked.filter((student) => textOf(student.file, task).trim() || student.file.results.length > 0);
    const student = this.students.find((each) => each.key === key) ?? book.unscored(task)[0] ?? this.students[0];
    const tasks = book.tasks.map((each, i) => [i, each.heading]);
    const students = this.students.map((each, i) => [i, personOf(each)]);
    const openOther = (i) => {
      this.openTask(book.tasks[i]);
      this.taskMenu.control.focus();
    };
    this.taskMenu = menu(say("task"), tasks, book.tasks.indexOf(task), openOther);
    this.studentMenu = menu(say("whichStudent"), students, "", (i) => this.openStudent(this.students[i]));
    this.menus.replaceChildren(this.taskMenu, this.studentMenu);
    this.scoreLabel.textContent = say("scoreOutOf", { marks: task.marks });
    this.openStudent(student);
  }

  openStudent(student) {
    this.student = student;
    this.boxes.hidden = !student;
    this.problem.textContent = "";
    if (student) {
      const mark = this.book.markOf(student, this.task);
      this.studentMenu.control.value = this.students.indexOf(student);
      this.score.value = mark.score ?? "";
      this.comment.value = mark.comment;
    }
    this.showAnswer();
  }

  showAnswer() {
    const { book, student, task } = this;
    this.showPlace();
    if (!student) return this.answer.replaceChildren(note(say("nothingToScore")));
    const mark = book.markOf(student, task);
    this.score.placeholder = mark.share === null ? "" : mark.share * task.marks;
    const flags = student.flags.map((flag) => make("p", { className: "flag" }, flag));
    const help = task.kind === "discussion" ? [] : [note(say("overrideHelp"))];
    const hasResult = student.file.results.some((result) => result.step === task.id);
    if (task.needsResult && !hasResult) help.push(note(say("noResult")));
    this.answer.replaceChildren(...markedAnswer(task, mark), ...help, ...flags, ...this.addedResults(student.file));
  }

  showPlace() {
    const position = this.students.indexOf(this.student) + 1;
    const place = say("position", { position, total: this.students.length, left: this.book.unscored(this.task).length });
    this.place.replaceChildren(...(this.student ? [place, make("br"), say("scoringKeys")] : []));
  }

  addedResults(file) {
    if (file.results.length === 0) return [];
    const details = make("details", {}, make("summary", {}, say("showAdded", { count: file.results.length })));
    details.addEventListener("toggle", async () => details.append(await this.preview(file)), { once: true });
    const discussed = file.results.filter((result) => result.discussion.trim());
    const discussions = discussed.map(({ title, discussion }) => {
      return make("div", {}, note(title), make("p", { className: "typed given" }, discussion));
    });
    return [...discussions, details];
  }

  async preview(file) {
    const draft = await this.readAgain(file)?.catch(() => null);
    if (!draft) return make("div", {}, listOfItems(file.results.map((result) => result.title)), note(say("addAgain")));
    const entries = draft.records.filter(([name]) => name.startsWith("entry:")).map(([, entry]) => entry);
    const body = make("body");
    for (const { entry, results, principle } of await experimentsOf(entries.slice(0, MOST_RESULTS), true)) {
      body.append(...section("h2", entry.title, [...results, ...principle]));
    }
    return make("iframe", { sandbox: "", title: file.path, srcdoc: htmlDocument(file.path, this.css, body) });
  }

  // The typed score, null if there is none, or NaN if it is not allowed.
  typedScore() {
    const text = this.score.value.normalize("NFKC").trim().replace(/[,。]/, ".");
    if (!text) return null;
    return /^[\d.]+$/.test(text) && Number(text) <= this.task.marks ? Number(text) : NaN;
  }

  save() {
    const marks = this.typedScore();
    const isBad = Number.isNaN(marks);
    this.problem.textContent = isBad ? say("badScore", { marks: this.task.marks }) : "";
    const record = this.book.scoreRecord(this.student, this.task);
    this.book.progress.set(record, { marks: isBad ? null : marks, comment: this.comment.value });
    this.showPlace();
  }

  move(by) {
    const next = this.students[this.students.indexOf(this.student) + by];
    if (next && !Number.isNaN(this.typedScore())) this.openStudent(next);
    this.onScore();
    this.score.focus();
    this.score.select();
  }
}

