
// A grid of pixels. The text is a 0 or 1 for each, row by row.
export default drawing((root, state, { rows, columns }) => {
  const hint = "Pixel pad. Click or drag to draw, or move with the arrow keys and press Enter.";
  const svg = svgElement("svg", { viewBox: `0 0 ${columns} ${rows}`, tabindex: 0, role: "application", "aria-label": hint });
  svg.style.maxWidth = `${2 * columns}rem`;
  const within = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value)));
  const cell = ({ x, y }) => within(y, rows) * columns + within(x, columns);
  const box = (i) => ({ x: i % columns, y: Math.floor(i / columns), width: 1, height: 1 });
  const opposite = (i) => (state.text[i] === "1" ? "0" : "1");
  let ink = null;
  let cursor = 0;

  function paint(i, value) {
    state.text = state.text.slice(0, i) + value + state.text.slice(i + 1);
    redraw();
  }
  function redraw() {
    const pixels = [...state.text].map((on, i) =>
      svgElement("rect", { ...box(i), fill: on === "1" ? "black" : "white", stroke: "#8886", "stroke-width": 0.04 }),
    );
    svg.replaceChildren(...pixels, svgElement("rect", { ...box(cursor), class: "cursor", "stroke-width": 0.14 }));
  }

  svg.onpointerdown = (event) => {
    const i = cell(pointAt(svg, event));
    svg.setPointerCapture(event.pointerId);
    paint(i, (ink = opposite(i)));
  };
  svg.onpointermove = (event) => ink && paint(cell(pointAt(svg, event)), ink);
  svg.onlostpointercapture = () => ((ink = null), state.send());
  const move = (dx, dy) => ((cursor = cell({ x: box(cursor).x + dx, y: box(cursor).y + dy })), redraw());
  onKeys(svg, move, () => (paint(cursor, opposite(cursor)), state.send()));
  const clear = () => ((state.text = "0".repeat(rows * columns)), state.send(), redraw());
  root.append(svg, row(button("Clear", clear)));
  return redraw;
});
