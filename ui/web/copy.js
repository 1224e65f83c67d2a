// A link, with a button that copies it.
export default function ({ parentElement, data: { address, words } }) {
  const box = Object.assign(document.createElement("input"), { value: address, readOnly: true, ariaLabel: words.link });
  const button = Object.assign(document.createElement("button"), { className: "primary", textContent: words.copy });
  button.onclick = () => {
    box.select();
    // Unlike navigator.clipboard, this also works on a classroom server without HTTPS.
    button.textContent = document.execCommand("copy") ? words.copied : words.press;
  };
  const row = Object.assign(document.createElement("div"), { className: "stack" });
  row.append(box, button);
  parentElement.querySelector(".stack")?.remove();
  parentElement.append(row);
}
