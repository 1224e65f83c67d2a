// Puts a student's work together as one HTML file with no scripts. The server never sees what they wrote.

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const DRAFT_ID = "casebook-draft";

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

function cover(folder, entries) {
  const header = make("header", { className: "cover" }, make("h1", {}, say("labReport")));
  for (const name of ["field:course", "field:name", NUMBER]) header.append(...typedText(folder, name));
  header.append(make("p", {}, new Date().toLocaleDateString(words.language, { dateStyle: "long" })));
  header.append(make("ol", {}, ...entries.map((entry) => make("li", {}, entry.title))));
  return header;
}

// The records from which the report was made, so that the work can go on in another browser.
function draft(folder) {
  const template = make("template", { id: DRAFT_ID });
  template.content.append(JSON.stringify({ format: FORMAT, records: Object.fromEntries(folder.records()) }));
  return template;
}

async function reportFile(folder, catalogue, css) {
  const entries = entriesOf(folder);
  const body = make("body", {}, cover(folder, entries));
  const listings = new Map(); // source: name, so that each is listed once
  for (const [i, entry] of entries.entries()) {
    const { aim, results, script, sources } = await contentOf(entry);
    const earlier = entries.slice(0, i).findLast((other) => other.experiment === entry.experiment);
    body.append(make("h2", {}, say("numbered", { position: i + 1, title: entry.title })));
    if (!earlier) body.append(...section("h3", say("aim"), [aim]));
    if (entry.settings.length > 0 || earlier?.settings.length > 0) {
      const settings = make("div", { className: "settings" }, settingsTable(entry, earlier));
      body.append(...section("h3", say("settings"), [settings]));
    }
    body.append(...section("h3", say("results"), [results]));
    body.append(...section("h3", say("discussion"), typedText(folder, `discussion:${entry.id}`)));
    body.append(...section("h3", say("program"), [make("pre", {}, script)]));
    for (const [name, source] of sources) listings.set(source, name);
  }

  const appendix = [];
  for (const [source, name] of listings) appendix.push(...section("h3", name, [make("pre", {}, source)]));
  body.append(...section("h2", say("summary"), typedText(folder, "field:summary")));
  body.append(...section("h2", say("practiceResults"), practiceResults(folder, catalogue)));
  body.append(...section("h2", say("appendix"), appendix));
  body.append(draft(folder));

  const course = folder.text("field:course");
  return htmlDocument(course ? say("labReportFor", { course }) : say("labReport"), css, body);
}

