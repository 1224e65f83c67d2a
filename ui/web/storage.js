// The student's work, in the browser's localStorage. docs/architecture.md describes the format.
// Each record has a key of its own, so two open tabs never overwrite each other's work.

const PREFIX = "casebook:";
const FORMAT = "1";
const FULL =
  "Not saved: this browser's storage is full or turned off. Download your report, then remove some entries.";
const NEWER = "Not saved: the work in this browser comes from a newer version of the app, and is left as it is.";

const store = {
  keys(kind = "") {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + kind));
      return keys.map((key) => key.slice(PREFIX.length)).sort();
    } catch {
      return []; // the browser blocks storage
    }
  },
  get(key, otherwise = null) {
    try {
      return JSON.parse(localStorage.getItem(PREFIX + key)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  // Returns what went wrong, or "".
  set(key, value) {
    if (store.get("format", FORMAT) !== FORMAT) return NEWER;
    try {
      localStorage.setItem(`${PREFIX}format`, JSON.stringify(FORMAT));
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      return "";
    } catch {
      return FULL;
    }
  },
  remove(...keys) {
    for (const key of keys) localStorage.removeItem(PREFIX + key);
  },
};

// An element. Children given as strings become text, never markup.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A text box that saves at every keystroke, so that nothing depends on the server.
function field(key, label, tag = "input") {
  const problem = make("span", { className: "problem", role: "alert" });
  const box = make(tag, { value: store.get(key, ""), name: key, autocomplete: "off" });
  box.oninput = () => (problem.textContent = store.set(key, box.value));
  return make("label", {}, label, box, problem);
}

// Show what another tab has typed.
function refreshFields(root, changed) {
  for (const box of root.querySelectorAll("input, textarea")) {
    if (changed === null || changed === PREFIX + box.name) box.value = store.get(box.name, "");
  }
}

// Call `listener` with the key that another tab changed. Returns the function that stops it.
function watchOtherTabs(root, listener) {
  root.stop?.();
  const heard = (event) => listener(event.key);
  window.addEventListener("storage", heard);
  return (root.stop = () => window.removeEventListener("storage", heard));
}
