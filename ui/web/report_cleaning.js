// An entry may have come from a file that anyone could have edited. Its HTML is rebuilt from the few elements
// and attributes that reports use, none of which can run or fetch anything.

const listOf = (text) => new Set(text.trim().split(/\s+/));

const ELEMENTS = {
  "http://www.w3.org/1999/xhtml": listOf(`
    a b blockquote br code div em figcaption figure h1 h2 h3 h4 h5 h6 hr i img li ol p pre s span strong sub sup
    table tbody td th thead tr ul`),
  "http://www.w3.org/2000/svg": listOf(`
    clipPath defs g image line linearGradient path radialGradient rect stop svg text tspan`),
  "http://www.w3.org/1998/Math/MathML": listOf(`
    math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd
    mtext mtr munder munderover`),
};
const ATTRIBUTES = listOf(`
  class id role start style tabindex
  clip-path cx cy d display dx dy fill fill-opacity font-family font-size font-style font-weight height offset opacity
  pointer-events preserveAspectRatio r stop-color stroke stroke-dasharray stroke-dashoffset stroke-linecap
  stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor transform viewBox width x x1 x2 y y1 y2
  accent accentunder columnalign columnspacing depth displaystyle fence form largeop linebreak linethickness lspace
  mathsize mathvariant maxsize minsize movablelimits notation rowspacing rspace scriptlevel separator stretchy symmetric`);
const DESCRIPTIONS = listOf("alt aria-hidden aria-label aria-roledescription");
const PICTURE_SOURCES = listOf("src href xlink:href");
const HARMLESS_FUNCTION = /\b(translate|rotate|scale|matrix|rgba?|hsla?)\(|^url\(#[\w-]+\)$/g;

function cleaned(html) {
  const parsed = make("template", { innerHTML: String(html) }); // a template's content is inert
  const copy = make("div");
  copyChildren(parsed.content, copy);
  return copy;
}

function copyChildren(source, target) {
  for (const node of source.childNodes) {
    if (node.nodeType === Node.TEXT_NODE) {
      target.append(node.data);
    } else if (ELEMENTS[node.namespaceURI]?.has(node.localName)) {
      const copy = document.createElementNS(node.namespaceURI, node.localName);
      for (const { namespaceURI, name, value } of node.attributes) {
        if (isHarmless(node.localName, name, value)) copy.setAttributeNS(namespaceURI, name, value);
      }
      copyChildren(node, copy);
      target.append(copy);
    }
  }
}

function isHarmless(tag, name, value) {
  if (DESCRIPTIONS.has(name)) return true;
  if (PICTURE_SOURCES.has(name)) return ["img", "image"].includes(tag) && /^data:image\/(png|jpeg);base64,/.test(value);
  // CSS can fetch only through a function, whose name a backslash could disguise.
  return ATTRIBUTES.has(name) && !/[(\\]/.test(value.replace(HARMLESS_FUNCTION, ""));
}

// What an entry holds, safe to show. One damaged entry must not cost the student the rest of the report.
async function contentOf(entry) {
  try {
    const { aim, results, script, sources } = await unpack(entry.packed);
    return {
      aim: cleaned(aim),
      results: cleaned(results),
      script: String(script),
      sources: sources.map(([name, source]) => [String(name), String(source)]),
    };
  } catch {
    const results = make("p", { className: "warning" }, say("entryDamaged"));
    return { aim: make("div"), results: make("div", {}, results), script: "", sources: [] };
  }
}

