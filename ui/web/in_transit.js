// Streamlit drops a file whose uploader leaves the page before it has arrived. So a tab or a link waits for the file.

const EVENTS = ["pointerdown", "mousedown", "click", "keydown"];
const LOOK = 200; // milliseconds

let held = null; // what was last chosen while a file was on its way

const isSending = () => document.querySelector('[data-testid="stFileChipIconSpinner"]') !== null;
const pause = () => new Promise((resolve) => setTimeout(resolve, LOOK));

async function openLater(target) {
  held = target;
  const pulse = target.animate({ opacity: [1, 0.3] }, { duration: 600, direction: "alternate", iterations: Infinity });
  while (held === target && isSending()) await pause();
  await pause(); // for Streamlit to tell the server of the file
  pulse.cancel();
  if (held !== target) return;
  held = null;
  target.click();
}

function hold(event) {
  const target = event.target.closest?.('[role="tab"], a[data-testid$="NavLink"]');
  if (!target || event.key === "Tab" || !isSending()) return;
  event.preventDefault();
  event.stopPropagation();
  const isChoice = event.type === "click" || event.key === "Enter";
  if (isChoice && held !== target) openLater(target);
}

// Every page needs it, and a listener that is added again is still there only once.
export default function () {
  for (const name of EVENTS) addEventListener(name, hold, true);
}
