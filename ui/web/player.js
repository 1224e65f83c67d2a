// Play and Pause. Each step that the server draws starts the wait for the next.

const PAUSE_BETWEEN_STEPS = 500; // milliseconds

export default function ({ parentElement, data: { step, last, words }, setTriggerValue }) {
  const root = parentElement.querySelector(".row") ?? parentElement.appendChild(buildButtons());
  const [start, play] = root.children;

  function goTo(wanted) {
    root.wanted = wanted;
    setTriggerValue("go", { step: wanted });
  }

  // One step at a time at first, and then a tenth more each time, so that a long run ends within a minute.
  function goOn() {
    goTo(Math.min(last, step + Math.max(1, Math.floor(step / 10))));
  }

  function setPlaying(isPlaying) {
    clearTimeout(root.timer);
    root.isPlaying = isPlaying;
    play.textContent = isPlaying ? words.pause : words.play;
  }

  start.textContent = words.start;
  start.disabled = step === 0;
  start.onclick = () => {
    setPlaying(false);
    goTo(0);
  };
  play.onclick = () => {
    setPlaying(!root.isPlaying);
    if (root.isPlaying && step === last) goTo(0);
    else if (root.isPlaying) goOn();
  };

  const movedByReader = step !== root.wanted && step !== root.step;
  const hasEnded = step === last && root.wanted >= last;
  root.step = step;
  setPlaying(root.isPlaying && !movedByReader && !hasEnded);
  const timer = root.isPlaying ? setTimeout(goOn, PAUSE_BETWEEN_STEPS) : null;
  root.timer = timer;
  return () => clearTimeout(timer); // its own, since Streamlit may call this after the next drawing
}

function buildButtons() {
  return make("div", { className: "row" }, button(""), button("", null, "primary"));
}
