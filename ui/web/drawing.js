// What the pixel pad and the point canvas share. Each edits one short text, which the server keeps in the URL.

function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function drawingSurface(viewBox, hint) {
  return svgElement("svg", { viewBox, tabindex: 0, role: "application", "aria-label": hint });
}

function button(label, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick });
}

function row(...buttons) {
  const element = Object.assign(document.createElement("div"), { className: "row" });
  element.append(...buttons);
  return element;
}

// Keep one of these buttons pressed. Returns a function that gives its position.
function oneOf(buttons) {
  const press = (chosen) => buttons.forEach((each) => (each.ariaPressed = each === chosen));
  for (const each of buttons) each.onclick = () => press(each);
  press(buttons[0]);
  return () => buttons.findIndex((each) => each.ariaPressed === "true");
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

// `build(root, state, options)` makes the control and returns the function that redraws it from state.text.
function drawing(build) {
  return ({ parentElement, data: { text, ...options }, setTriggerValue }) => {
    let root = parentElement.querySelector(".drawing");
    if (root?.madeFor !== JSON.stringify(options)) {
      root?.remove();
      root = Object.assign(document.createElement("div"), { className: "drawing", textContent: options.label });
      root.madeFor = JSON.stringify(options);
      root.state = { text, heard: text, sent: [] };
      root.redraw = build(root, root.state, options);
      parentElement.append(root);
    }
    const state = root.state;
    state.change = (changed) => {
      state.text = changed;
      state.sent.push(changed);
      setTriggerValue("text", changed);
      root.redraw();
    };
    // The server echoes each edit, or repeats what it last said. Neither may undo the edits made since.
    const echo = state.sent.lastIndexOf(text);
    if (echo >= 0) {
      state.sent = state.sent.slice(echo + 1);
    } else if (text !== state.heard) {
      state.sent = [];
      state.text = text;
    }
    state.heard = text;
    root.redraw();
  };
}
