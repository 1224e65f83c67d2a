
// Points on a square from `low` to `high`. The text is each point's class, x and y: "A1.5_-2B0_0.3".
const MARKERS = {
  A: { symbol: "●", outline: "M-.2,0a.2,.2 0 1 0 .4,0a.2,.2 0 1 0-.4,0" },
  B: { symbol: "▲", outline: "M0,-.24L.23,.18H-.23z" },
  C: { symbol: "■", outline: "M-.18,-.18h.36v.36h-.36z" },
};

const SIDE = 10; // of the square, in the picture's own units
const STEPS = 100; // along a side, at which a point can lie

export default drawing((root, state, { classes, colours, most, low, high, words }) => {
  const svg = drawingSurface("-1.3 -0.5 11.9 11.6", words.hint);
  const status = Object.assign(document.createElement("div"), { role: "status" });
  const names = Object.keys(classes);
  const points = () => state.text.match(/[A-Z][^A-Z]+/g) ?? [];
  const coordinates = (point) => point.slice(1).split("_").map(Number);
  const inside = (place) => Math.max(0, Math.min(SIDE, place));
  const across = (value) => (SIDE * (value - low)) / (high - low);
  const down = (value) => SIDE - across(value);
  const earlier = [];
  let cursor = { x: SIDE / 2, y: SIDE / 2 };

  function valueAt(place) {
    const step = Math.round((STEPS * inside(place)) / SIDE);
    return Number((low + (step * (high - low)) / STEPS).toFixed(2));
  }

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
    if (points().length < most) edit(`${state.text}${names[chosen()]}${valueAt(x)}_${valueAt(SIDE - y)}`);
  }

  function undo() {
    state.change(earlier.pop() ?? points().slice(0, -1).join(""));
  }

  function move(dx, dy) {
    cursor = { x: inside(cursor.x + dx / 2), y: inside(cursor.y + dy / 2) };
    redraw();
  }

  function mark(point) {
    const [x, y] = coordinates(point);
    const fill = colours[names.indexOf(point[0])] ?? "#8889";
    const transform = `translate(${across(x)} ${down(y)})`;
    return svgElement("path", { class: "point", d: MARKERS[point[0]].outline, fill, transform });
  }

  function label(value, x, y, anchor) {
    const text = svgElement("text", { class: "tick", x, y, "text-anchor": anchor });
    text.textContent = String(value).replace("-", "−");
    return text;
  }

  // A line each way at every tenth of the range, and a label at the ends and in the middle.
  function ticks() {
    const elements = [];
    for (let place = 0; place <= SIDE; place++) {
      const value = valueAt(place);
      const d = `M${place},0V${SIDE}M0,${SIDE - place}H${SIDE}`;
      elements.push(svgElement("path", { d, stroke: value === 0 ? "#888c" : "#8883", "stroke-width": 0.03 }));
      if (place % (SIDE / 2) === 0) {
        elements.push(label(value, place, SIDE + 0.8, "middle"), label(value, -0.2, SIDE - place + 0.2, "end"));
      }
    }
    return elements;
  }

  function isOutside(point) {
    return coordinates(point).some((value) => value < low || value > high);
  }

  function redraw() {
    svg.replaceChildren(
      ...ticks(),
      ...points().filter((point) => !isOutside(point)).map(mark),
      svgElement("circle", { class: "cursor", cx: cursor.x, cy: cursor.y, r: 0.3, "stroke-width": 0.07 }),
    );
    const remarks = [];
    if (points().some((point) => !names.includes(point[0]))) remarks.push(words.unused);
    if (points().some(isOutside)) remarks.push(words.outside);
    if (points().length >= most) remarks.push(words.full);
    status.textContent = remarks.join(" ");
  }

  svg.onclick = (event) => add(pointAt(svg, event));
  onKeys(svg, move, () => add(cursor));
  root.append(row(...pickers), svg, row(button(words.undo, undo), button(words.clear, () => edit(""))), status);
  return redraw;
});
