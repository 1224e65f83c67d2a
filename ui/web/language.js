// The language switch.
export default function ({ parentElement, setTriggerValue, data: { label, languages, current, tag, link } }) {
  document.documentElement.lang = tag;

  // The menu's links drop the query. Putting the language back from the server would trap the Back button.
  const address = new URL(location);
  for (const [key, value] of Object.entries(link)) address.searchParams.set(key, value);
  const isMissing = Object.keys(link).some((key) => !new URLSearchParams(location.search).has(key));
  if (isMissing) history.replaceState(history.state, "", address);

  let row = parentElement.querySelector(".languages");
  if (!row) {
    row = Object.assign(document.createElement("div"), { className: "languages", role: "group" });
    for (const [code, name] of languages) {
      const lang = code.replace("_", "-");
      row.append(Object.assign(document.createElement("button"), { value: code, textContent: name, lang }));
    }
    parentElement.append(row);
  }
  row.ariaLabel = label;
  for (const button of row.children) {
    button.ariaPressed = String(button.value === current);
    button.onclick = () => setTriggerValue("picked", button.value);
  }
}
