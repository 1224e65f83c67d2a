// The box for the student number, and what happens to the work when the number changes.

function numberBox(root, label) {
  const input = make("input", { autocomplete: "off", maxLength: 80 });
  keepKeysIn(input);
  let shown = null;

  // Follow the stored number, but leave alone one that is still being typed.
  function refresh() {
    const number = Folder.current().number;
    if (number !== shown) input.value = number;
    shown = number;
  }

  input.onchange = async () => {
    await changeStudent(root, input.value.trim());
    shown = null;
    announceChange();
  };
  refresh();
  return { element: make("label", {}, label, input), input, refresh };
}

async function changeStudent(root, number) {
  const folder = Folder.current();
  if (studentKey(number) === folder.student) {
    folder.set(NUMBER, number);
    return;
  }
  const work = folder.records().filter(([name, value]) => name !== NUMBER && value !== "");
  const onlyCoverOrSteps = work.every(([name]) => name.startsWith("field:") || name.startsWith("step:"));
  if (work.length === 0 || (onlyCoverOrSteps && !folder.student)) {
    await renumber(root, folder, number);
    return;
  }

  const ticks = entriesOf(folder).map(tickBox);
  const parts = [make("h3", {}, say("whoseWork")), make("p", {}, describeWork(folder))];
  parts.push(note(say("whoseWorkHelp")));
  if (ticks.length > 0) parts.push(note(say("tickOwn")), make("div", { className: "ticks" }, ...ticks));
  const choice = await ask(root, parts, { other: say("notMine"), mine: say("mine") });
  if (choice === "mine") await renumber(root, folder, number);
  if (choice === "other") {
    const own = openFolder(number);
    const ticked = ticks.filter((tick) => tick.control.checked);
    for (const tick of ticked) moveEntry(tick.control.value, folder, own);
  }
}

function tickBox(entry) {
  return make("label", {}, make("input", { type: "checkbox", value: entry.id }), entry.title);
}

function describeWork(folder) {
  const tasks = folder.records("task:").filter(([, text]) => text !== "");
  const programs = tasks.filter(([name, text]) => isProgram(name, text));
  return say("workHeld", {
    number: folder.number || say("noNumber"),
    name: folder.text("field:name") || say("noName"),
    experiments: folder.records("entry:").length,
    answers: folder.records("answer:").length + tasks.length - programs.length,
    programs: folder.records("code:").length + programs.length,
  });
}

// Make this student's folder the current one.
function openFolder(number) {
  const folder = Folder.of(number);
  folder.set(NUMBER, number);
  folder.makeCurrent();
  return folder;
}

// Give a folder's work to `number`, joining it to any work that they already have.
async function renumber(root, folder, number) {
  const existing = Folder.find(number);
  if (!existing) {
    folder.set(NUMBER, number);
    return;
  }
  const merged = await mergedRecords(root, existing, folder.records());
  if (!merged) return;
  if (saveAll(existing, merged)) folder.clear();
  existing.makeCurrent();
}

function moveEntry(id, from, to) {
  const names = [`entry:${id}`, `discussion:${id}`];
  const records = from.records().filter(([name]) => names.includes(name));
  if (saveAll(to, records)) from.remove(names);
}

