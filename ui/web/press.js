// Presses a download button once, as soon as Streamlit has drawn it.
export default function ({ data: { key } }) {
  const observer = new MutationObserver(press);
  function press() {
    const button = document.querySelector(`.st-key-${key} button`);
    if (!button) return;
    observer.disconnect();
    if (button.wasPressed) return;
    button.wasPressed = true;
    // Streamlit would take click() for a screen reader's, and the dialog would then lose the focus.
    button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
  }
  observer.observe(document.body, { childList: true, subtree: true });
  press();
  return () => observer.disconnect();
}
