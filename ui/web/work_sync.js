// Saves the records that the server sends, and tells it who the student is and what they have answered.

const TYPING_PAUSE = 200; // milliseconds
const DOUBLE_CLICK = 2; // seconds between two pins of one result
const outcomes = new Map(); // each write is done once, however often the server repeats it

export default function ({ parentElement, data, setStateValue }) {
  words = data.words;
  upgradeStorage();
  let root = parentElement.querySelector(".stack");
  if (root?.askNumber !== data.askNumber) {
    root?.stopWatching();
    root?.remove();
    root = parentElement.appendChild(buildPanel(data.askNumber));
  }

  function report() {
    const student = studentKey(root.numberBox?.input.value ?? Folder.current().number);
    const folder = Folder.find(student) ?? Folder.current();
    const view = JSON.stringify({
      student,
      records: Object.fromEntries(data.recall.flatMap((start) => folder.records(start))),
      held: [...data.recall, ...data.listed].flatMap((start) => namesHeld(folder, start)),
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

function buildPanel(askNumber) {
  const root = make("div", { className: "stack", askNumber });
  if (askNumber) {
    root.numberBox = numberBox(root, askNumber);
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

// A result that was added from an assignment's step goes by the name `result:<lesson>:<step>`.
function namesHeld(folder, start) {
  if (start === "result:") {
    const entries = resultsThatCount(folder);
    return entries.map((entry) => `result:${entry.lesson}:${entry.step}`);
  }
  return folder.records(start).flatMap(([name, value]) => (value === "" ? [] : [name]));
}
