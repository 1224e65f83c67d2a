// "Download as SVG", in the toolbar of every chart. The file is the drawing on the screen, made to stand alone.

const SVG = "http://www.w3.org/2000/svg";
const INK = "#1c2430"; // a file is dark on white in either theme, as a paper wants it
const FONTS = "Arial, Helvetica, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";
const FONT_SCALE = 0.92; // these fonts are wider than the app's own
const MARGIN = 8;
const OPACITY_OF = { fill: "fill-opacity", stroke: "stroke-opacity", "stop-color": "stop-opacity" };
const NOT_IN_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;

let label = "";

function svgElement(tag, attributes = {}) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Drawing programs know neither currentColor nor colours with an opacity of their own, and paint both black.
function usePlainColours(element) {
  for (const [paint, opacity] of Object.entries(OPACITY_OF)) {
    const written = element.getAttribute(paint);
    if (!written || written === "none" || written.startsWith("url(")) continue;
    const probe = make("span").style;
    probe.color = written === "currentColor" ? INK : written.replace("transparent", "#0000");
    const parts = probe.color.match(/[\d.]+/g);
    if (!parts) continue; // a colour's name
    const [red, green, blue, alpha] = parts;
    element.setAttribute(paint, `rgb(${red},${green},${blue})`);
    if (alpha) element.setAttribute(opacity, alpha * (element.getAttribute(opacity) ?? 1));
  }
}

// On the page, a clip path or a gradient may be named by the page's whole address.
function useLocalLinks(element) {
  for (const name of ["clip-path", "fill", "stroke"]) {
    const link = element.getAttribute(name);
    if (link?.startsWith("url(")) element.setAttribute(name, `url(${link.slice(link.lastIndexOf("#"))}`);
  }
}

function useCommonFonts(text) {
  text.setAttribute("font-family", FONTS);
  text.setAttribute("font-size", (FONT_SCALE * parseFloat(text.getAttribute("font-size"))).toFixed(1));
}

// The box that holds the chart and all its words, some of which may reach past its edge.
function boxAround(svg) {
  const stage = make("div", { style: "position: fixed; visibility: hidden" }, svg);
  document.body.append(stage);
  const frame = svg.getBoundingClientRect();
  const words = [...svg.querySelectorAll("text")].filter((text) => text.textContent && !text.closest("[clip-path]"));
  const boxes = [frame, ...words.map((text) => text.getBoundingClientRect())];
  stage.remove();
  const left = Math.floor(Math.min(...boxes.map((box) => box.left)) - MARGIN);
  const top = Math.floor(Math.min(...boxes.map((box) => box.top)) - MARGIN);
  const right = Math.ceil(Math.max(...boxes.map((box) => box.right)) + MARGIN);
  const bottom = Math.ceil(Math.max(...boxes.map((box) => box.bottom)) + MARGIN);
  return { x: left - frame.left, y: top - frame.top, width: right - left, height: bottom - top };
}

function fileOf(drawing, description) {
  const svg = drawing.cloneNode(true);
  svg.removeAttribute("style");
  svg.querySelector(":scope > rect")?.remove(); // the theme's background
  for (const element of svg.querySelectorAll("*")) {
    usePlainColours(element);
    useLocalLinks(element);
  }
  svg.querySelectorAll("text").forEach(useCommonFonts);

  const box = boxAround(svg);
  svg.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
  svg.setAttribute("width", box.width);
  svg.setAttribute("height", box.height);
  const title = svgElement("title");
  title.textContent = description;
  svg.prepend(title, svgElement("rect", { ...box, fill: "white" }));
  const text = new XMLSerializer().serializeToString(svg).replace(NOT_IN_XML, " ");
  return new Blob(['<?xml version="1.0" encoding="UTF-8"?>\n', text], { type: "image/svg+xml" });
}

function save(chart) {
  const drawing = chart.querySelector("svg.marks");
  if (!drawing) return;
  const before = chart.closest(".stElementContainer").previousElementSibling;
  const description = before?.querySelector(".casebook-unseen")?.textContent ?? "";
  const number = [...document.querySelectorAll(".stVegaLiteChart")].indexOf(chart) + 1;
  const page = location.pathname.split("/").pop();
  const tab = new URLSearchParams(location.search).get("tab");
  saveFile(`${[page, tab, number].filter(Boolean).join("_")}.svg`, fileOf(drawing, description));
}

function addButtons() {
  for (const chart of document.querySelectorAll(".stVegaLiteChart")) {
    const toolbar = chart.parentElement.querySelector('[data-testid="stElementToolbarButtonContainer"]');
    const neighbour = toolbar?.querySelector("button");
    if (!neighbour) continue;
    let own = toolbar.querySelector("[data-svg]");
    if (!own) {
      own = button("SVG", () => save(toolbar.closest(".stElementContainer").querySelector(".stVegaLiteChart")));
      own.dataset.svg = "";
      own.style = "width: auto; padding-inline: 0.25rem; font-size: 0.7rem; font-weight: 600";
      toolbar.append(own);
    }
    if (own.className !== neighbour.className) own.className = neighbour.className; // it follows the theme
    if (own.title !== label) Object.assign(own, { title: label, ariaLabel: label });
  }
}

export default function ({ data }) {
  label = data.label;
  const observer = new MutationObserver(addButtons);
  observer.observe(document.body, { childList: true, subtree: true });
  addButtons();
  return () => observer.disconnect();
}
