// The report that a student hands in for an assignment. `handIn` is what ui/coursework/hand_in.py says of it.
// It holds what the student wrote and no verdict, since marking works everything out again.

function entriesAddedIn(folder, handIn) {
  return entriesOf(folder).filter((entry) => entry.lesson === handIn.name);
}

// The tasks whose step still asks for a result to be added.
function lackingResults(folder, handIn) {
  const results = resultsThatCount(folder).filter((entry) => entry.lesson === handIn.name);
  return handIn.tasks.filter((task) => task.needsResult && !results.some((entry) => entry.step === task.id));
}

// What a student gave for a task, as text. Of a choice, it is the choice's words.
function givenAnswer(task, text) {
  if (!text.trim()) return make("p", { className: "given" }, make("i", {}, say("noAnswer")));
  const choice = new Map(task.choices).get(text);
  if (choice) return Object.assign(cleaned(choice), { className: "given" });
  return make(task.kind === "exercise" ? "pre" : "p", { className: "typed given" }, text);
}

function taskCard(folder, handIn, task) {
  const address = `${handIn.page}?${new URLSearchParams({ ...handIn.link, at: task.id })}`;
  const head = make("div", { className: "row" }, make("h3", {}, task.heading), make("a", { href: address }, say("goToStep")));
  const answer = givenAnswer(task, folder.text(task.record));
  return make("section", { className: "task card stack" }, head, cleaned(task.prompt), answer);
}

function printedTasks(folder, handIn, kind) {
  const tasks = handIn.tasks.filter((task) => task.kind === kind);
  return tasks.map((task) => {
    const parts = [cleaned(task.text), cleaned(task.prompt), givenAnswer(task, folder.text(task.record))];
    return make("div", { className: "task" }, make("h3", {}, task.heading), ...parts);
  });
}

// The records of this assignment alone. Practice answers stay out, because they hold verdicts.
function handInRecords(folder, handIn, entries) {
  const names = [NUMBER, "field:name", FULL_LENGTH];
  for (const { id } of entries) names.push(`entry:${id}`, `discussion:${id}`);
  const starts = [`task:${handIn.name}:`, `step:${handIn.name}:`];
  const records = folder.records().filter(([name]) => names.includes(name) || starts.some((s) => name.startsWith(s)));
  return [...records, ["order", entries.map((entry) => entry.id)]];
}

async function handInFile(folder, handIn, css) {
  const isFull = Boolean(folder.text(FULL_LENGTH));
  const entries = entriesAddedIn(folder, handIn);
  const results = printedTasks(folder, handIn, "question");
  const programs = printedTasks(folder, handIn, "exercise");
  const discussions = printedTasks(folder, handIn, "discussion");
  for (const [i, experiment] of (await experimentsOf(entries, isFull)).entries()) {
    const title = say("numbered", { position: i + 1, title: experiment.entry.title });
    results.push(...section("h3", title, [...experiment.results, ...experiment.principle]));
    if (isFull) programs.push(...section("h3", title, experiment.program));
    discussions.push(...section("h3", title, typedText(folder, `discussion:${experiment.entry.id}`)));
  }

  const fields = [[say("name"), folder.text("field:name")], [say("number"), folder.number], ...handIn.cover];
  const body = make(
    "body",
    { className: isFull ? "" : "short" },
    cover(handIn.title, fields.map(([label, value]) => say("labelled", { label, value }))),
    ...section("h2", say("aim"), withContent(cleaned(handIn.aim))),
    ...section("h2", say("principle"), withContent(cleaned(handIn.principle))),
    ...section("h2", say("results"), results),
    ...section("h2", say("program"), programs),
    ...section("h2", say("analysis"), discussions),
    draft(handInRecords(folder, handIn, entries), { assignment: handIn.name, made: Math.floor(Date.now() / 1000) }),
  );
  return htmlDocument(handIn.title, css, body);
}

