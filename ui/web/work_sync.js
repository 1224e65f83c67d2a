// Saves the records that the server sends, and tells it who the student is and what they have answered.

const TYPING_PAUSE = 200; // milliseconds
const DOUBLE_CLICK = 2; // seconds between two pins of one result
const outcomes = new Map(); // each write is done once, however often the server repeats it

export default function ({ parentElement, data, setStateValue }) {
  words = data.words;
  upgradeStorage();
  const root = parentElement.querySelector(".stack") ?? parentElement.appendChild(buildPanel(data.page));

  function report() {
    const student = studentKey(root.numberBox?.input.value ?? Folder.current().number);
    const view = JSON.stringify({
      student,
      answers: data.page ? answersOf(student, data.page) : {},
      outcomes: Object.fromEntries([...outcomes].slice(-20)),
    });
    if (view !== data.seen) setStateValue("view", view);
  }

  const stopWatching = watchStorage(root, () => {
    root.numberBox?.refresh();
    if (root.numberBox) showStorageProblem(root.problem);
    report();
  });
  // The questions follow the number as it is typed, so they never change when the student moves on to answer one.
  root.oninput = () => {
    clearTimeout(root.timer);
    root.timer = setTimeout(announceChange, TYPING_PAUSE);
  };

  for (const write of data.writes) {
    if (!outcomes.has(write.id)) outcomes.set(write.id, save(write));
  }
  announceChange();
  drawWaitingCharts(data.vega);
  return stopWatching;
}

function buildPanel(page) {
  const root = make("div", { className: "stack" });
  if (page) {
    root.numberBox = numberBox(root, say("numberForPractice"));
    root.problem = make("p", { className: "problem", role: "alert" });
    root.append(root.numberBox.element, root.problem);
  }
  return root;
}

// A record goes to the student that it names, or else to whoever is working now.
function save({ name, value, student }) {
  const folder = (student === null ? null : Folder.find(student)) ?? Folder.current();
  if (name.startsWith("entry:")) return saveEntry(folder, name, value);
  return folder.set(name, value) ? "saved" : storage.problem();
}

function saveEntry(folder, name, entry) {
  dispatchEvent(new Event("casebook-pinned"));
  const same = entriesOf(folder).find((other) => other.digest === entry.digest);
  if (!same) return folder.set(name, entry) ? "saved" : storage.problem();
  const isDoubleClick = entry.added - same.added < DOUBLE_CLICK;
  return storage.problem() || (isDoubleClick ? "saved" : "repeat");
}

// The answers that this student gave to their own figures, by question.
function answersOf(student, page) {
  const folder = Folder.find(student) ?? Folder.current();
  const answers = {};
  for (const [name, answer] of folder.records(`answer:${page}:`)) {
    const id = name.split(":")[2];
    if (name === `answer:${page}:${id}:${student}`) answers[id] = answer;
  }
  return answers;
}
