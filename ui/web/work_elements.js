// Words, elements and dialogs.

let words = {}; // from the server, in the reader's language

// One of the server's sentences, with values put in the place of each {name}.
function say(key, values = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// An element. Children given as strings become text, never markup.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function button(label, onclick, className = "") {
  return make("button", { type: "button", onclick, className }, label);
}

function note(text) {
  return make("p", { className: "quiet" }, text);
}

// Streamlit takes some letters for commands, and cannot see that they were typed into a component's box.
function keepKeysIn(element) {
  for (const kind of ["keydown", "keyup"]) element.addEventListener(kind, (event) => event.stopPropagation());
}

function saveFile(name, blob) {
  const address = URL.createObjectURL(blob);
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

// Show `parts` above a button for each of `choices`, {id: label}. Gives the id chosen, or "" for Cancel.
function ask(root, parts, choices) {
  const dialog = make("dialog", { ariaLabel: parts[0].textContent });
  const buttons = [];
  for (const [id, label] of Object.entries({ ...choices, "": say("cancel") })) {
    buttons.push(button(label, () => dialog.close(id)));
  }
  // The text takes the focus, so that a key pressed for the box behind chooses nothing.
  const text = make("div", { className: "stack", tabIndex: -1, autofocus: true }, ...parts);
  dialog.append(make("div", { className: "stack" }, text, make("div", { className: "row" }, ...buttons)));
  root.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

// Say in `element` whether any work is unsaved.
function showStorageProblem(element) {
  const problem = storage.problem();
  element.textContent = problem ? say(problem) : "";
}

