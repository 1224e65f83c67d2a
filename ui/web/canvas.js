
// Points on a square from -5 to 5. The text is each point's class, x and y: "A1.5_-2B0_0.3".
export default drawing((root, state, { classes, colours, most }) => {
  const hint = "Canvas. Click to add a point, or move with the arrow keys and press Enter.";
  const svg = svgElement("svg", { viewBox: "-5 -5 10 10", tabindex: 0, role: "application", "aria-label": hint });
  const outlines = ["M-.2,0a.2,.2 0 1 0 .4,0a.2,.2 0 1 0-.4,0", "M0,-.24L.23,.18H-.23z", "M-.18,-.18h.36v.36h-.36z"];
  const status = Object.assign(document.createElement("div"), { role: "status" });
  const points = () => state.text.match(/[A-Z][^A-Z]+/g) ?? [];
  const inside = (value) => Math.max(-5, Math.min(5, Math.round(10 * value) / 10));
  const earlier = [];
  let chosen = 0;
  let cursor = { x: 0, y: 0 };

  function edit(text, undoable = true) {
    if (undoable) earlier.push(state.text);
    state.text = text;
    state.send();
    redraw();
  }
  function add({ x, y }) {
    if (points().length < most) edit(`${state.text}${classes[chosen]}${inside(x)}_${inside(-y)}`);
  }
  function redraw() {
    const marks = points().map((point) => {
      const [x, y] = point.slice(1).split("_").map(Number);
      const i = classes.indexOf(point[0]);
      return svgElement("path", { d: outlines[i], fill: colours[i], transform: `translate(${x} ${-y})` });
    });
    svg.replaceChildren(
      svgElement("path", { d: "M-5,0H5M0,-5V5", stroke: "#8886", "stroke-width": 0.03 }),
      ...marks,
      svgElement("circle", { class: "cursor", cx: cursor.x, cy: cursor.y, r: 0.3, "stroke-width": 0.07 }),
    );
    pickers.forEach((picker, i) => picker.setAttribute("aria-pressed", i === chosen));
    status.textContent = marks.length < most ? "" : `The canvas is full at ${most} points.`;
  }

  const pickers = classes.map((name, i) => {
    const picker = button(`${"●▲■"[i]} ${name}`, () => ((chosen = i), redraw()));
    picker.style.color = colours[i];
    picker.ariaLabel = `Class ${name}`;
    return picker;
  });
  const undo = () => edit(earlier.pop() ?? points().slice(0, -1).join(""), false);
  svg.onclick = (event) => add(pointAt(svg, event));
  const move = (dx, dy) => ((cursor = { x: inside(cursor.x + dx / 2), y: inside(cursor.y + dy / 2) }), redraw());
  onKeys(svg, move, () => add(cursor));
  root.append(row(...pickers), svg, row(button("Undo", undo), button("Clear", () => edit(""))), status);
  return redraw;
});
