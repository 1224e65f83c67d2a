
// Puts the stored work together as one HTML file with no scripts. The server never sees what the student wrote.

// The entries, in the student's order and then in the order they were added.
function entries() {
  const ids = store.keys("entry:").map((key) => key.slice("entry:".length));
  const order = [...new Set([...store.get("order", []), ...ids])].filter((id) => ids.includes(id));
  return order.map((id) => ({ id, ...store.get(`entry:${id}`) }));
}

async function unpack(entry) {
  const bytes = Uint8Array.from(atob(entry.packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function table(columns, rows, marked = () => false) {
  const line = (tag, cells) => cells.map((cell) => make(tag, { className: "words" }, String(cell)));
  const body = rows.map((cells, i) => make("tr", { className: marked(i) ? "marked" : "" }, ...line("td", cells)));
  const head = make("thead", {}, make("tr", {}, ...line("th", columns)));
  return make("div", { className: "casebook-table" }, make("table", {}, head, make("tbody", {}, ...body)));
}

function practiceResults() {
  const answers = store.keys("answer:").map((key) => store.get(key)).filter(Boolean);
  const outcome = ({ right, attempts }) =>
    !right ? "Not yet right" : attempts === 1 ? "Right first time" : `Right at attempt ${attempts}`;
  const rows = answers.map((answer) => [answer.topic, answer.title, answer.student, answer.typed, outcome(answer)]);
  const score = `${answers.filter((answer) => answer.right).length} right of ${answers.length} attempted.`;
  return rows.length ? [make("p", {}, score), table(["Topic", "Question", "Student", "Answer", "Result"], rows)] : [];
}

// The settings, beside those of the last entry from the same experiment if there is one.
function settingsTable(entry, earlier) {
  if (!earlier) return table(["Setting", "Value"], entry.settings);
  const before = new Map(earlier.settings);
  const rows = entry.settings.map(([label, value]) => [label, before.get(label) ?? "", value]);
  return table(["Setting", "Before", "Now"], rows, (i) => rows[i][1] !== rows[i][2]);
}

async function reportFile(list, css, typed) {
  const section = (tag, title, ...parts) => (parts.length ? [make(tag, {}, title), ...parts] : []);
  const words = (key) => (typed(key).trim() ? [make("p", { className: "typed" }, typed(key))] : []);
  const course = typed("field:course");
  const cover = make("header", { className: "cover" }, make("h1", {}, "Lab report"));
  cover.append(...["field:course", "field:name", "field:number"].flatMap(words));
  cover.append(make("p", {}, new Date().toLocaleDateString("en-GB", { dateStyle: "long" })));
  cover.append(make("ol", {}, ...list.map((entry) => make("li", {}, entry.title))));

  const body = make("body", {}, cover);
  const listings = new Map(); // source: name, so that each is listed once
  for (const [i, entry] of list.entries()) {
    const { aim, results, script, sources } = await unpack(entry);
    const earlier = list.slice(0, i).findLast((other) => other.experiment === entry.experiment);
    for (const [name, source] of sources) listings.set(source, name);
    body.append(
      make("h2", {}, `${i + 1}. ${entry.title}`),
      ...(earlier ? [] : section("h3", "Aim and data", make("div", { innerHTML: aim }))),
      ...(entry.settings.length ? section("h3", "Settings", settingsTable(entry, earlier)) : []),
      ...section("h3", "Results", make("div", { innerHTML: results })),
      ...section("h3", "Discussion", ...words(`discussion:${entry.id}`)),
      ...section("h3", "Program", make("pre", {}, script)),
    );
  }
  const appendix = [...listings].flatMap(([source, name]) => section("h3", name, make("pre", {}, source)));
  body.append(
    ...section("h2", "Summary", ...words("field:summary")),
    ...section("h2", "Practice", ...practiceResults()),
    ...section("h2", "Appendix: the algorithms' source", ...appendix),
  );
  const title = make("title", {}, ["Lab report", course].filter(Boolean).join(": ")).outerHTML;
  const policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
  return `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">${title}<style>${css}</style></head>
${body.outerHTML}</html>`;
}
