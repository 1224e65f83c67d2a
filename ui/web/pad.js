
// A grid of pixels. The text is a 0 or 1 for each, row by row.
export default drawing((root, state, { rows, columns, example, words }) => {
  const svg = drawingSurface(`0 0 ${columns} ${rows}`, words.hint);
  svg.style.maxWidth = `${2 * columns}rem`;
  const within = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value)));
  const cell = ({ x, y }) => within(y, rows) * columns + within(x, columns);
  const box = (i) => ({ x: i % columns, y: Math.floor(i / columns), width: 1, height: 1 });
  const tools = [button(words.pen), button(words.eraser)];
  const chosen = oneOf(tools);
  let last = null; // where the pointer was, during a stroke
  let cursor = 0;

  function paint(i, value) {
    state.text = state.text.slice(0, i) + value + state.text.slice(i + 1);
  }

  // A quick stroke reports few positions, so the cells between them are painted too.
  function strokeTo(point) {
    const steps = Math.ceil(2 * Math.hypot(point.x - last.x, point.y - last.y)) || 1;
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const between = { x: last.x + share * (point.x - last.x), y: last.y + share * (point.y - last.y) };
      paint(cell(between), chosen() === 0 ? "1" : "0");
    }
    last = point;
    redraw();
  }

  function move(dx, dy) {
    cursor = cell({ x: box(cursor).x + dx, y: box(cursor).y + dy });
    redraw();
  }

  function flip() {
    paint(cursor, state.text[cursor] === "1" ? "0" : "1");
    state.change(state.text);
  }

  function redraw() {
    const pixels = [...state.text].map((on, i) =>
      svgElement("rect", { ...box(i), fill: on === "1" ? "black" : "white", stroke: "#8886", "stroke-width": 0.04 }),
    );
    svg.replaceChildren(...pixels, svgElement("rect", { ...box(cursor), class: "cursor", "stroke-width": 0.14 }));
  }

  svg.onpointerdown = (event) => {
    svg.setPointerCapture(event.pointerId);
    last = pointAt(svg, event);
    strokeTo(last);
  };
  svg.onpointermove = (event) => {
    if (last) strokeTo(pointAt(svg, event));
  };
  svg.onlostpointercapture = () => {
    last = null;
    state.change(state.text);
  };
  onKeys(svg, move, flip);
  const clear = button(words.clear, () => state.change("0".repeat(rows * columns)));
  root.append(row(...tools), svg, row(clear, button(words.example, () => state.change(example))));
  return redraw;
});
