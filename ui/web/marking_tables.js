// What the marking page lists: files that need attention, how the class did, and everyone's marks.

function listOfItems(items) {
  return make("ul", {}, ...items.map((item) => make("li", {}, item)));
}

// `options` are [value, words].
function menu(label, options, value, onPick) {
  const select = make("select", {}, ...options.map(([each, text]) => make("option", { value: each }, text)));
  select.value = value;
  select.onchange = () => onPick(select.value);
  return make("label", {}, label, select);
}

function attention(title, items, help = "") {
  if (items.length === 0) return [];
  const summary = make("summary", {}, say("counted", { title: say(title), count: items.length }));
  const parts = help ? [note(say(help)), listOfItems(items)] : [listOfItems(items)];
  return [make("details", { className: title, open: true }, summary, ...parts)];
}

// `choose(record, value)` stores what the teacher decides.
function thingsToCheck(book, choose) {
  const missing = book.students.filter((student) => !student.file);
  const doubled = book.students.filter((student) => student.files.length > 1);
  const strays = book.list ? book.files.filter((file) => !book.listed.has(matchKey(file.number))) : [];
  const isElsewhere = (file) => ["forAssignment", "ordinaryReport"].includes(file.problem);
  const why = (file) => {
    const reason = say(file.problem, { detail: file.detail, person: isElsewhere(file) && personOf(file) });
    return say("labelled", { label: file.path, value: reason });
  };
  const parts = [
    ...attention("missing", missing.map(personOf)),
    ...attention("doubled", doubled.map((student) => fileMenu(student, choose)), "doubledHelp"),
    ...attention("strays", strays.map((file) => ownerMenu(book, file, choose)), "strayHelp"),
    ...attention("damaged", book.refused.filter((file) => !isElsewhere(file)).map(why)),
    ...attention("wrongAssignment", book.refused.filter(isElsewhere).map(why)),
    ...attention("flags", book.flags, "flagsHelp"),
  ];
  return parts.length > 0 ? parts : [note(say("nothingToCheck"))];
}

function fileMenu(student, choose) {
  const options = student.files.map((file) => {
    const time = new Date(1000 * file.made).toLocaleString(words.language);
    return [file.id, say("madeAt", { file: file.path, time })];
  });
  const picker = menu(personOf(student), options, student.file.id, (id) => choose(`pick:${student.key}`, id));
  return make("div", {}, picker, note(student.files.map((file) => file.path).join(say("listSeparator"))));
}

// Its choices are made when it is first used, since with the wrong class list there is one for every file.
function ownerMenu(book, file, choose) {
  const record = `owner:${file.id}`;
  const owner = book.listed.get(book.progress.get(record));
  const options = [["", say("nobody")], ...(owner ? [[owner.key, personOf(owner)]] : [])];
  const label = say("strayFile", { file: file.path, person: personOf(file) });
  const picker = menu(label, options, owner?.key ?? "", (key) => choose(record, key));
  const offerOthers = () => {
    const others = [...book.listed.values()].filter((student) => student !== owner);
    others.sort((a, b) => a.files.length - b.files.length);
    picker.control.append(...others.map((student) => make("option", { value: student.key }, personOf(student))));
  };
  picker.control.addEventListener("focus", offerOthers, { once: true });
  return picker;
}

// The hint for what went wrong, as HTML, or "".
function hintFor(task, mark) {
  return mark.verdict?.hint ?? task.exercise?.advice[mark.run?.fault] ?? "";
}

function classTable(book) {
  const rows = book.tasks.map((task) => {
    const counts = { fullMarks: 0, someMarks: 0, noMarks: 0, noAnswer: 0, notScored: 0 };
    const marks = book.marked.map((student) => book.markOf(student, task));
    for (const mark of marks) counts[standingOf(task, mark)] += 1;
    const isHard = 2 * counts.fullMarks < marks.length - counts.notScored && task.kind !== "discussion";
    return Object.assign([task.heading, ...Object.values(counts).map(String), usualMistake(task, marks)], { isHard });
  });
  const columns = ["task", "fullMarks", "someMarks", "noMarks", "noAnswer", "notScored", "usualMistake"];
  return table(columns.map((key) => say(key)), rows, (row) => row.isHard);
}

function standingOf(task, mark) {
  if (!mark.text.trim()) return "noAnswer";
  const share = task.marks > 0 && mark.marks !== null ? mark.marks / task.marks : mark.share;
  if (share === null) return "notScored";
  if (share === 0) return "noMarks";
  return share === 1 ? "fullMarks" : "someMarks";
}

function usualMistake(task, marks) {
  const hints = marks.filter((mark) => mark.text.trim()).map((mark) => hintFor(task, mark));
  const groups = [...Map.groupBy(hints.filter(Boolean), (hint) => hint).values()];
  const [commonest] = groups.sort((a, b) => b.length - a.length);
  if (!commonest) return "";
  return make("div", {}, cleaned(commonest[0]), note(say("timesMade", { count: commonest.length })));
}

function markHeadings(book) {
  const total = say("total", { marks: sumOf(book.tasks.map((task) => task.marks)) });
  return [...book.tasks.map((task) => task.heading), total, say("status")];
}

// A mark that is not known is null.
function markCells(book, student) {
  const { marks, total } = book.marksOf(student);
  let status = "handedIn";
  if (student.files.length > 1) status = "doubled";
  if (total === null) status = student.file ? "notScored" : "missing";
  return [...marks, total, say(status)];
}

function marksTable(book) {
  const rows = book.students.map((student) => {
    return [personOf(student), ...markCells(book, student).map((cell) => String(cell ?? ""))];
  });
  return table([say("whichStudent"), ...markHeadings(book)], rows);
}

// A student's answer to a task, with what the app made of it. The scoring panel and the feedback both show it.
function markedAnswer(task, mark) {
  const asked = { ...task, ...mark.verdict };
  const parts = [cleaned(asked.prompt), givenAnswer(asked, mark.text)];
  if (mark.text.trim()) {
    if (mark.verdict) parts.push(make("p", {}, say(mark.verdict.right ? "right" : "notRight")));
    if (mark.run) parts.push(make("p", {}, say(mark.run.grade, { case: task.exercise.descriptions[mark.run.case] })));
    parts.push(...withContent(cleaned(hintFor(task, mark))));
  }
  if (mark.verdict) parts.push(cleaned(mark.verdict.solution));
  return parts;
}

