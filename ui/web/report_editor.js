
// The report page. It works on the browser's storage alone, so it carries on while the server is away.
export default function ({ parentElement, data }) {
  let root = parentElement.querySelector(".stack");
  if (!root) root = parentElement.appendChild(buildEditor(data.css));
  return watchOtherTabs(root, (key) => {
    refreshFields(root, key);
    if (key === null || /:(entry|order|answer)/.test(key)) root.redraw();
  });
}

function buildEditor(css) {
  const button = (label, onclick, more = {}) => make("button", { type: "button", onclick, ...more }, label);
  const [cards, practice] = [make("div", { className: "stack" }), make("div", { className: "stack" })];
  const problem = make("p", { className: "problem", role: "alert" });
  // Read from the boxes, so that text which found no room in storage still reaches the file.
  const typed = (key) => root.querySelector(`[name="${key}"]`)?.value ?? "";
  const made = new Map(); // each entry's card, kept across redraws for the same reason

  function move(id, by) {
    const ids = entries().map((entry) => entry.id);
    const from = ids.indexOf(id);
    ids.splice(from + by, 0, ...ids.splice(from, 1));
    problem.textContent = store.set("order", ids);
    redraw();
    made.get(id).querySelector("button:enabled").focus();
  }

  function remove({ id, title }) {
    if (!confirm(`Remove “${title}” and its discussion from the report?`)) return;
    store.remove(`entry:${id}`, `discussion:${id}`);
    redraw();
  }

  function card(entry) {
    const controls = [button("Up", () => move(entry.id, -1)), button("Down", () => move(entry.id, 1))];
    const look = make("details", {}, make("summary", {}, "Show the figures and working"));
    look.ontoggle = async () => {
      if (look.children.length > 1) return;
      const srcdoc = `<style>${css}</style>${(await unpack(entry)).results}`;
      look.append(make("iframe", { sandbox: "", title: entry.title, srcdoc }));
    };
    return make(
      "section",
      { className: "card stack" },
      make("div", { className: "row" }, make("h3"), ...controls, button("Remove", () => remove(entry))),
      make("p", { className: "quiet" }, entry.settings.map((setting) => setting.join(": ")).join(" · ")),
      look,
      field(`discussion:${entry.id}`, "Discussion", "textarea"),
    );
  }

  function redraw() {
    const list = entries();
    const shown = list.map((entry, i) => {
      if (!made.has(entry.id)) made.set(entry.id, card(entry));
      const [up, down] = made.get(entry.id).querySelectorAll("button");
      [up.disabled, down.disabled] = [i === 0, i === list.length - 1];
      made.get(entry.id).querySelector("h3").textContent = `${i + 1}. ${entry.title}`;
      return made.get(entry.id);
    });
    const results = practiceResults();
    const none = (text) => [make("p", { className: "quiet" }, text)];
    const hint = "Nothing yet. Press “Add to report” under any experiment, change a setting, and press it again.";
    cards.replaceChildren(...(shown.length ? shown : none(hint)));
    practice.replaceChildren(...(results.length ? results : none("Nothing yet. Each topic ends with questions.")));
  }

  async function download() {
    const file = new Blob([await reportFile(entries(), css, typed)], { type: "text/html;charset=utf-8" });
    const link = make("a", { href: URL.createObjectURL(file), download: "lab_report.html" });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  function clear() {
    if (!confirm("Delete your name, report and answers from this browser? This cannot be undone.")) return;
    store.remove(...store.keys());
    location.reload(); // a new visit, so that uploads go too
  }

  const about = [field("field:name", "Name"), field("field:number", "Student number"), field("field:course", "Course")];
  const actions = [button("Download the report", download, { className: "primary" }), button("Clear my work", clear)];
  const root = make(
    "div",
    { className: "stack", redraw },
    make("div", { className: "row" }, ...about),
    make("h2", {}, "Experiments"),
    cards,
    make("h2", {}, "Closing summary"),
    field("field:summary", "What did you find, taken all together?", "textarea"),
    make("h2", {}, "Practice results"),
    practice,
    problem,
    make("div", { className: "row" }, ...actions),
  );
  redraw();
  return root;
}
