
// Saves the records that the server sends, and tells it who the student is and what they have answered.
const outcomes = new Map(); // each write is done once, however often the server repeats it

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".stack") ?? parentElement.appendChild(make("div", { className: "stack" }));
  if (data.page && !root.firstChild) {
    root.append(field("field:number", "Your student number, or your name: it fixes your own figures"));
  }
  for (const { id, key, value } of data.writes) {
    if (outcomes.has(id)) continue;
    outcomes.set(id, store.set(key, value));
    dispatchEvent(new StorageEvent("storage", { key: PREFIX + key })); // the browser tells only the other tabs
  }

  function report() {
    const student = (root.querySelector("input")?.value ?? "").normalize("NFKC").replace(/\s/g, "").toLowerCase();
    const saved = data.page ? store.keys(`answer:${data.page}:`).map((key) => store.get(key)) : [];
    const view = JSON.stringify({
      student: student.slice(0, 80),
      answers: saved.filter((answer) => answer?.student === student.slice(0, 80)),
      outcomes: Object.fromEntries([...outcomes].slice(-20)),
    });
    if (view !== data.seen) setStateValue("view", view);
  }

  root.onchange = report;
  report();
  return watchOtherTabs(root, (key) => (refreshFields(root, key), report()));
}
