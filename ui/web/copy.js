// A link, with a button that copies it.
export default function ({ parentElement, data }) {
  const box = Object.assign(document.createElement("input"), { value: data, readOnly: true, ariaLabel: "Link" });
  const button = Object.assign(document.createElement("button"), { className: "primary", textContent: "Copy link" });
  button.onclick = () => {
    box.select();
    // Unlike navigator.clipboard, this also works on a classroom server without HTTPS.
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C to copy";
  };
  const row = Object.assign(document.createElement("div"), { className: "stack" });
  row.append(box, button);
  parentElement.querySelector(".stack")?.remove();
  parentElement.append(row);
}
