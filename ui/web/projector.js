// The button for the projector view is far below the chart, so bring the chart into view when that view opens.
export default function ({ parentElement }) {
  if (parentElement.hasArrived) return;
  parentElement.hasArrived = true;
  document.querySelector(".st-key-experiment")?.scrollIntoView();
}
