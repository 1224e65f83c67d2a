// Who handed in what, and what each task earns. It is all worked out from the stored files and the teacher's scores.

const MOST_NAMED = 12; // students in one flag

function personOf({ number, name }) {
  return say("person", { number: number || say("noNumber"), name }).trim();
}

function peopleOf(students) {
  const people = students.slice(0, MOST_NAMED).map(personOf).join(say("listSeparator"));
  return students.length > MOST_NAMED ? say("andMore", { people, count: students.length - MOST_NAMED }) : people;
}

// What the file holds for a task. An answer counts only if it was given to the figures of the file's own number.
function textOf(file, task) {
  const wanted = task.kind === "question" ? `${task.id}:${studentKey(file.number)}` : task.id;
  return file.texts.find(([name]) => name === wanted)?.[1] ?? "";
}

// A student is {key, number, name, row, files, file, flags}. `file` is the one that is marked, if there is any, and
// `row` is their place in the class list, if they are on it.
class Markbook {
  constructor(progress, data, verdicts) {
    this.progress = progress;
    this.data = data;
    this.tasks = data.assignment.tasks;
    this.verdicts = verdicts; // of the questions, by the file's id
    const files = progress.all("file").map(([id, file]) => ({ ...file, id }));
    files.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
    this.refused = files.filter((file) => file.problem);
    this.files = files.filter((file) => !file.problem);
    this.list = progress.get("list");
    this.layout = this.list && layoutOf(this.list, data.headings, this.files.map((file) => file.number));
    this.students = this.matchFiles();
    this.marked = this.students.filter((student) => student.file);
    this.flags = [];
    this.flagFiles();
    for (const task of this.tasks) this.flagCopies(task);
  }

  matchFiles() {
    const listed = this.layout?.students ?? [];
    const students = new Map();
    for (const student of listed) {
      const key = matchKey(student.number);
      if (!students.has(key)) students.set(key, { ...student, key, files: [], flags: [] });
    }
    this.listed = new Map(students);
    for (const file of this.files) {
      const given = this.progress.get(`owner:${file.id}`);
      const key = this.listed.has(given) ? given : matchKey(file.number) || file.id;
      if (!students.has(key)) students.set(key, { key, number: file.number, name: "", files: [], flags: [] });
      students.get(key).files.push(file);
    }
    for (const student of students.values()) {
      student.file = this.fileToMark(student);
      student.name ||= student.file?.name ?? "";
    }
    return [...students.values()];
  }

  // The teacher's choice. Failing that, the latest of those that are not named after someone else.
  fileToMark(student) {
    const picked = student.files.find((file) => file.id === this.progress.get(`pick:${student.key}`));
    const own = student.files.filter((file) => !this.otherNamedBy(file, student));
    const candidates = own.length > 0 ? own : student.files;
    return picked ?? candidates.toSorted((a, b) => b.made - a.made)[0];
  }

  // Another listed student whose number is in the file's path, where a learning platform puts the sender's.
  otherNamedBy(file, student) {
    const keys = file.path.split(/[^a-z\d]+/i).filter((part) => part.length >= 5).map(matchKey);
    return this.listed.get(keys.find((key) => key !== student.key && this.listed.has(key)));
  }

  flag(students, text) {
    this.flags.push(text);
    for (const student of students) student.flags.push(text);
  }

  // Those whose figures the file answers. One that is nobody's, with its questions answered again, was only mistyped.
  otherNumbersIn(file) {
    const own = studentKey(file.number);
    const answered = new Set(file.texts.filter(([, text]) => text).map(([name]) => name));
    const others = new Set();
    for (const name of answered) {
      const [step, ...rest] = name.split(":");
      const number = rest.join(":");
      if (!number || number === own) continue;
      const isSomeones = this.students.some((student) => student.key === matchKey(number));
      if (isSomeones || !answered.has(`${step}:${own}`)) others.add(number);
    }
    return [...others];
  }

  flagFiles() {
    for (const student of this.marked) {
      const { file } = student;
      const person = personOf(student);
      if (file.damaged > 0) this.flag([student], say("partsDamaged", { person }));
      if (matchKey(file.number) !== student.key) student.flags.push(say("givenByTeacher", { number: file.number }));
      const numbers = this.otherNumbersIn(file).slice(0, MOST_NAMED).join(say("listSeparator"));
      if (numbers) this.flag([student], say("otherFigures", { person, numbers }));
      for (const each of student.files) {
        const other = this.otherNamedBy(each, student);
        if (other) this.flag([student, other], say("otherName", { file: each.path, other: personOf(other), person }));
      }
    }
    // A result's id is the nanosecond at which it was added, so two students never have the same one by chance.
    const ids = this.marked.map(({ file }) => new Set(file.results.map((result) => result.id)));
    for (const group of alikeGroups(ids, 1, 0)) {
      const students = group.map((i) => this.marked[i]);
      this.flag(students, say("sameResults", { people: peopleOf(students) }));
    }
  }

  flagCopies(task) {
    if (task.kind === "question") return;
    const texts = this.marked.map(({ file }) => textOf(file, task));
    for (const group of alikeGroups(texts.map(ownPhrases(task)), FEWEST_PHRASES[task.kind])) {
      const students = group.map((i) => this.marked[i]);
      this.flag(students, say("alike", { task: task.title, people: peopleOf(students) }));
    }
    const copiers = this.marked.filter((_, i) => task.exercise && isFromTheCode(texts[i], task.exercise));
    if (copiers.length > 0) this.flag(copiers, say("fromTheCode", { task: task.title, people: peopleOf(copiers) }));
  }

  get exercises() {
    return this.tasks.filter((task) => task.exercise);
  }

  programsOf(file) {
    return this.exercises.map((task) => ({ exercise: task.exercise, source: textOf(file, task) }));
  }

  // The record of a file's grades. Its programs share a sandbox, so they are stored together.
  runRecord(file) {
    this.casesDigest ??= this.progress.digest(this.exercises.map((task) => task.exercise.cases));
    file.runRecord ??= `run:${this.progress.digest(this.casesDigest, this.programsOf(file).map((each) => each.source))}`;
    return file.runRecord;
  }

  // A score belongs to the text that was read, so it stays if the file comes again and goes if the text changes.
  scoreRecord(student, task) {
    student.scoreRecords ??= new Map();
    if (!student.scoreRecords.has(task)) {
      const digest = this.progress.digest(matchKey(student.file.number) || student.key, task.id, textOf(student.file, task));
      student.scoreRecords.set(task, `score:${digest}`);
    }
    return student.scoreRecords.get(task);
  }

  // {text, share, marks, comment}, with a question's `verdict` or a program's `run`. `share` is that of the task's
  // marks which the app gives. `marks` may be the teacher's instead, and is null until it is known.
  markOf(student, task) {
    const { file } = student;
    const mark = { text: textOf(file, task), share: null };
    if (task.kind === "question") {
      mark.verdict = this.verdicts.get(file.id)?.[task.id];
      if (mark.verdict) mark.share = Number(mark.verdict.right);
    }
    if (task.kind === "exercise") {
      mark.run = this.progress.get(this.runRecord(file))?.[this.exercises.indexOf(task)];
      mark.share = this.data.shares[mark.run?.grade] ?? null;
    }
    if (!mark.text.trim()) mark.share = 0;

    const { marks = null, comment = "" } = this.progress.get(this.scoreRecord(student, task)) ?? {};
    mark.score = marks !== null && marks <= task.marks ? marks : null; // the teacher may have lowered the task's marks
    mark.marks = mark.score ?? (mark.share === null && task.marks > 0 ? null : mark.share * task.marks);
    mark.comment = comment;
    return mark;
  }

  // Each task's marks, and their sum. That is null until all are known.
  marksOf(student) {
    const marks = this.tasks.map((task) => (student.file ? this.markOf(student, task).marks : null));
    const isComplete = student.file && !marks.includes(null);
    return { marks, total: isComplete ? sumOf(marks) : null };
  }

  unscored(task) {
    return this.marked.filter((student) => this.markOf(student, task).marks === null);
  }
}

function sumOf(numbers) {
  return Number(numbers.reduce((sum, number) => sum + number, 0).toFixed(6));
}

