// The report's tables of settings and of practice results.

function table(columns, rows, isMarked = () => false) {
  const cells = (tag, texts) => texts.map((text) => make(tag, { className: "words" }, text));
  const body = make("tbody");
  for (const row of rows) {
    body.append(make("tr", { className: isMarked(row) ? "marked" : "" }, ...cells("td", row)));
  }
  const head = make("thead", {}, make("tr", {}, ...cells("th", columns)));
  return make("div", { className: "casebook-table" }, make("table", {}, head, body));
}

// The settings on one line.
function settingsLine(entry) {
  return entry.settings.map(([label, value]) => say("labelled", { label, value })).join(" · ");
}

// The settings, beside those of the last entry from the same experiment.
// Each is [label, value, id]. Those pinned in format 1 have no id, and are matched by their labels.
function settingsTable(entry, earlier, isFull) {
  const unmatched = [...earlier.settings];
  const rows = [];
  for (const [label, value, id] of entry.settings) {
    const at = unmatched.findIndex(([oldLabel, , oldId]) => (id && oldId ? id === oldId : label === oldLabel));
    const before = at < 0 ? say("notUsed") : unmatched.splice(at, 1)[0][1];
    rows.push([label, before, value]);
  }
  for (const [label, value] of unmatched) rows.push([label, value, say("notUsed")]);
  const hasChanged = ([, before, now]) => before !== now;
  const shown = isFull || !rows.some(hasChanged) ? rows : rows.filter(hasChanged);
  return table([say("setting"), say("before"), say("now")], shown, hasChanged);
}

// Every question of each topic that the student has begun, in the order in which the pages ask them.
// `catalogue` is the server's list of {page, title, questions}, and a question is {id, title, choices}.
function practiceResults(folder, catalogue) {
  const answers = folder.records("answer:").map(([name, answer]) => {
    const [, page, id, ...rest] = name.split(":");
    return { ...answer, page, id, figures: rest.join(":") };
  });
  if (answers.length === 0) return [];

  const rows = [];
  const score = { attempted: 0, total: 0 };
  for (const topic of topicsBegun(answers, catalogue)) {
    for (const question of topic.questions) {
      const given = answers.filter(({ page, id }) => page === topic.page && id === question.id);
      score.total += 1;
      if (given.length > 0) score.attempted += 1;
      if (given.length === 0) rows.push([topic.title, question.title, "", say("notAttempted")]);
      for (const answer of given) {
        const typed = new Map(question.choices).get(answer.typed) ?? answer.typed;
        rows.push([topic.title, question.title, typed, outcome(answer, folder.student)]);
      }
    }
  }
  const columns = [say("topic"), say("question"), say("answer"), say("result")];
  return [make("p", {}, say("score", score)), table(columns, rows)];
}

// A page or question that this server does not have comes last, under its id.
function topicsBegun(answers, catalogue) {
  const topics = new Map(structuredClone(catalogue).map((topic) => [topic.page, topic]));
  for (const { page, id } of answers) {
    if (!topics.has(page)) topics.set(page, { page, title: page, questions: [] });
    const questions = topics.get(page).questions;
    if (!questions.some((question) => question.id === id)) questions.push({ id, title: id, choices: [] });
  }
  return [...topics.values()].filter((topic) => answers.some((answer) => answer.page === topic.page));
}

// Whether an answer was right is not printed: anyone can read the solution first, or change what is stored.
function outcome({ figures }, student) {
  const result = say("attempted");
  if (figures === student) return result;
  return figures ? say("forOtherNumber", { result, number: figures }) : say("forNoNumber", { result });
}

