// A press of "Add to report" is noted in this tab until its entry arrives. If the page is reloaded before that,
// the press is made again. If that would not give the same experiment, the student is told.

const REQUEST = "casebook:pin";

function noteRequest(request) {
  try {
    sessionStorage.setItem(REQUEST, JSON.stringify(request));
  } catch {
    // The browser blocks storage, and the student is told so when the entry arrives.
  }
}

function notedRequest() {
  try {
    return JSON.parse(sessionStorage.getItem(REQUEST));
  } catch {
    return null;
  }
}

let shown = null; // the experiment on the screen

document.addEventListener(
  "click",
  (event) => {
    if (event.target.closest(".st-key-pin button")) noteRequest({ ...shown, address: location.href });
  },
  { capture: true },
);
window.addEventListener("casebook-pinned", () => noteRequest(null));

export default function ({ parentElement, data, setTriggerValue }) {
  shown = data.experiment;
  const isNewView = !parentElement.hasLooked;
  parentElement.hasLooked = true;
  const request = notedRequest();
  if (!isNewView || !request || data.sending) return;
  if (request.address === location.href && !request.private) {
    setTriggerValue("again", true);
  } else {
    noteRequest(null);
    setTriggerValue("lost", request.title);
  }
}
