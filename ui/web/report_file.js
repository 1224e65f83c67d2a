// Puts a student's work together as one HTML file with no scripts. The server never sees what they wrote.

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const DRAFT_ID = "casebook-draft";
const FULL_LENGTH = "field:full_length";

// A whole document that can neither run nor fetch anything.
function htmlDocument(title, css, body) {
  const head = make(
    "head",
    { innerHTML: '<meta charset="utf-8">' },
    make("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    make("meta", { httpEquiv: "Content-Security-Policy", content: POLICY }),
    make("title", {}, title),
    make("style", {}, css),
  );
  return `<!DOCTYPE html>\n${make("html", { lang: words.language }, head, body).outerHTML}`;
}

// A heading above its parts, or nothing if there are none.
function section(tag, title, parts) {
  return parts.length > 0 ? [make(tag, {}, title), ...parts] : [];
}

function typedText(folder, name) {
  const text = folder.text(name);
  return text.trim() ? [make("p", { className: "typed" }, text)] : [];
}

// `lines` are the texts under the title.
function cover(title, lines) {
  const date = new Date().toLocaleDateString(words.language, { dateStyle: "long" });
  const texts = [...lines, date].filter((line) => line.trim());
  const about = texts.map((text) => make("p", { className: "typed" }, text));
  return make("header", { className: "cover" }, make("h1", {}, title), ...about);
}

// The records from which the report was made, so that the work can go on in another browser.
function draft(records, about = {}) {
  const template = make("template", { id: DRAFT_ID });
  template.content.append(JSON.stringify({ format: FORMAT, ...about, records: Object.fromEntries(records) }));
  return template;
}

async function reportFile(folder, catalogue, css) {
  const isFull = Boolean(folder.text(FULL_LENGTH));
  const experiments = await experimentsOf(entriesOf(folder), isFull);
  const header = cover(say("labReport"), ["field:course", "field:name", NUMBER].map((name) => folder.text(name)));
  if (isFull) header.append(make("ol", {}, ...experiments.map(({ entry }) => make("li", {}, entry.title))));
  const body = make("body", { className: isFull ? "" : "short" }, header);

  const listings = new Map(); // source: name, so that each is listed once
  for (const [i, { entry, aim, principle, results, program, sources }] of experiments.entries()) {
    body.append(make("h2", {}, say("numbered", { position: i + 1, title: entry.title })));
    body.append(...section("h3", say("aim"), aim));
    body.append(...section("h3", say("principle"), principle));
    body.append(...section("h3", say("results"), results));
    body.append(...section("h3", say("program"), program));
    body.append(...section("h3", say("analysis"), typedText(folder, `discussion:${entry.id}`)));
    for (const [name, source] of sources) listings.set(source, name);
  }

  const appendix = [];
  for (const [source, name] of listings) appendix.push(...section("h3", name, [make("pre", {}, source)]));
  body.append(...section("h2", say("summary"), typedText(folder, "field:summary")));
  body.append(...section("h2", say("practiceResults"), practiceResults(folder, catalogue)));
  if (isFull) body.append(...section("h2", say("appendix"), appendix));
  body.append(draft(folder.records()));

  const course = folder.text("field:course");
  return htmlDocument(course ? say("labReportFor", { course }) : say("labReport"), css, body);
}

// A name that any system accepts for a file.
function fileName(...parts) {
  const narrow = parts.map((part) => part.normalize("NFKC")); // a Chinese keyboard can type wide digits
  const safe = narrow.map((part) => [...part.replace(/[\p{C}\s\\/:*?"<>|.]+/gu, " ").trim()].slice(0, 40).join(""));
  return safe.filter(Boolean).join("_");
}

