
// Points on a square from -5 to 5. The text is each point's class, x and y: "A1.5_-2B0_0.3".
const MARKERS = {
  A: { symbol: "●", outline: "M-.2,0a.2,.2 0 1 0 .4,0a.2,.2 0 1 0-.4,0" },
  B: { symbol: "▲", outline: "M0,-.24L.23,.18H-.23z" },
  C: { symbol: "■", outline: "M-.18,-.18h.36v.36h-.36z" },
};

export default drawing((root, state, { classes, colours, most, words }) => {
  const svg = drawingSurface("-5 -5 10 10", words.hint);
  const status = Object.assign(document.createElement("div"), { role: "status" });
  const names = Object.keys(classes);
  const points = () => state.text.match(/[A-Z][^A-Z]+/g) ?? [];
  const inside = (value) => Math.max(-5, Math.min(5, Math.round(10 * value) / 10));
  const earlier = [];
  let cursor = { x: 0, y: 0 };

  const pickers = names.map((name, i) => {
    const picker = button(`${MARKERS[name].symbol} ${name}`);
    picker.style.color = colours[i];
    picker.ariaLabel = classes[name];
    return picker;
  });
  const chosen = oneOf(pickers);

  function edit(text) {
    earlier.push(state.text);
    state.change(text);
  }

  function add({ x, y }) {
    if (points().length < most) edit(`${state.text}${names[chosen()]}${inside(x)}_${inside(-y)}`);
  }

  function undo() {
    state.change(earlier.pop() ?? points().slice(0, -1).join(""));
  }

  function move(dx, dy) {
    cursor = { x: inside(cursor.x + dx / 2), y: inside(cursor.y + dy / 2) };
    redraw();
  }

  function mark(point) {
    const [x, y] = point.slice(1).split("_").map(Number);
    const fill = colours[names.indexOf(point[0])] ?? "#8889";
    return svgElement("path", { class: "point", d: MARKERS[point[0]].outline, fill, transform: `translate(${x} ${-y})` });
  }

  function redraw() {
    svg.replaceChildren(
      svgElement("path", { d: "M-5,0H5M0,-5V5", stroke: "#8886", "stroke-width": 0.03 }),
      ...points().map(mark),
      svgElement("circle", { class: "cursor", cx: cursor.x, cy: cursor.y, r: 0.3, "stroke-width": 0.07 }),
    );
    const remarks = [];
    if (points().some((point) => !names.includes(point[0]))) remarks.push(words.unused);
    if (points().length >= most) remarks.push(words.full);
    status.textContent = remarks.join(" ");
  }

  svg.onclick = (event) => add(pointAt(svg, event));
  onKeys(svg, move, () => add(cursor));
  root.append(row(...pickers), svg, row(button(words.undo, undo), button(words.clear, () => edit(""))), status);
  return redraw;
});
