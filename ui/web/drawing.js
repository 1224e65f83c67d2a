// What the pixel pad and the point canvas share. Each edits one short text, which the server keeps in the URL.

function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function button(label, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick });
}

function row(...buttons) {
  const element = Object.assign(document.createElement("div"), { className: "row" });
  element.append(...buttons);
  return element;
}

// Where a pointer event falls, in the picture's own units.
function pointAt(svg, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
}

// Arrow keys call move(dx, dy), with y down, and Enter or Space calls press().
function onKeys(svg, move, press) {
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  svg.onkeydown = (event) => {
    if (event.key in steps) move(...steps[event.key]);
    else if (event.key === "Enter" || event.key === " ") press();
    else return;
    event.preventDefault();
  };
}

// `build(root, state, data)` makes the control once and returns the function that redraws it from state.text.
function drawing(build) {
  return ({ parentElement, data, setTriggerValue }) => {
    let root = parentElement.querySelector(".drawing");
    if (!root) {
      root = Object.assign(document.createElement("div"), { className: "drawing", textContent: data.label });
      parentElement.append(root);
      root.state = { text: data.text, sent: [] };
      root.redraw = build(root, root.state, data);
    }
    const state = root.state;
    state.send = () => {
      state.sent.push(state.text);
      setTriggerValue("text", state.text);
    };
    // The server echoes each edit. An echo must not undo the edits made since.
    const echo = state.sent.lastIndexOf(data.text);
    state.sent = echo < 0 ? [] : state.sent.slice(echo + 1);
    if (echo < 0) state.text = data.text;
    root.redraw();
  };
}
