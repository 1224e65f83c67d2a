// When the step changes, go to its title, for the eye and for the keyboard.
export default function ({ parentElement, data: step }) {
  const isNew = parentElement.step !== undefined && parentElement.step !== step;
  parentElement.step = step;
  const header = document.querySelector(".st-key-lesson_header");
  if (!isNew || !header) return;
  header.tabIndex = -1;
  header.focus({ preventScroll: true });
  header.scrollIntoView();
}
