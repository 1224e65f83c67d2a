// The box for a step's answer or discussion, saved with the student's other work at each keystroke.

let isMouseDown = false;

function followMouse(event) {
  isMouseDown = event.type === "mousedown";
}

export default function ({ parentElement, data }) {
  words = data.words;
  upgradeStorage();
  for (const name of ["mousedown", "mouseup", "dragend"]) addEventListener(name, followMouse, true);
  const root = parentElement.querySelector(".stack") ?? parentElement.appendChild(buildBox(data));
  root.label.textContent = say("label");
  root.box.placeholder = say("example");

  // Another student has sat down, or another tab has changed the text.
  function followStorage() {
    const stored = Folder.current().text(data.record);
    if (root.box.value !== stored) root.box.value = stored;
  }

  followStorage();
  return watchStorage(root, followStorage);
}

function buildBox({ record, tag, longest }) {
  const box = make(tag, { maxLength: longest, autocomplete: "off" });
  const label = make("span");
  const problem = make("p", { className: "problem", role: "alert" });
  box.oninput = () => {
    Folder.current().set(record, box.value);
    showStorageProblem(problem);
  };
  box.onchange = askForFeedback;
  keepKeysIn(box);
  return make("div", { className: "stack", box, label }, make("label", {}, label, box), problem);
}

// Feedback pushes down what is below the box. A button that moved from under the mouse would miss its click.
function askForFeedback() {
  if (isMouseDown) addEventListener("mouseup", announceChange, { once: true, capture: true });
  else announceChange();
}
