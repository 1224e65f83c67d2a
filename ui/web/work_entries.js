// Pinned experiments. Each is saved as soon as it arrives, and its charts are then drawn once and for all.

const MAX_UNPACKED = 50e6; // bytes in one entry

// A folder's entries, in the student's order and then in the order in which they were added.
function entriesOf(folder) {
  const entries = new Map();
  for (const [name, entry] of folder.records("entry:")) {
    const id = name.slice("entry:".length);
    entries.set(id, { ...entry, id });
  }
  const ids = new Set([...folder.get("order", []), ...entries.keys()]);
  return [...ids].filter((id) => entries.has(id)).map((id) => entries.get(id));
}

// JSON, compressed by zlib, as base64.
async function pack(content) {
  const stream = new Blob([JSON.stringify(content)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_UNPACKED) throw new RangeError("The entry is too large.");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(limit)).json();
}

// Draw the charts of every entry that still has some waiting. Gives whether that worked.
// `vegaPath` is the script with which Streamlit loads its own copy of Vega.
function drawWaitingCharts(vegaPath) {
  const earlier = window.casebookDrawing ?? Promise.resolve();
  window.casebookDrawing = earlier.then(async () => {
    let allDrawn = true;
    const folder = Folder.current();
    for (const [name, entry] of folder.records("entry:")) {
      if (!entry.charts) continue;
      try {
        const drawn = await withChartsDrawn(name, entry, vegaPath);
        if (folder.get(name)) folder.set(name, drawn); // unless it was removed meanwhile
      } catch (error) {
        console.error(error);
        allDrawn = false;
      }
    }
    return allDrawn;
  });
  return window.casebookDrawing;
}

async function withChartsDrawn(name, { charts, ...entry }, vegaPath) {
  const [loadVega] = Object.values(await import(new URL(vegaPath, document.baseURI)));
  const { embed, expressionInterpreter } = await loadVega();
  const options = { ast: true, expr: expressionInterpreter, renderer: "svg", actions: false, defaultStyle: false };
  const content = await unpack(entry.packed);
  const specs = await unpack(charts);
  const results = make("template", { innerHTML: content.results });
  for (const [i, place] of results.content.querySelectorAll(".chart").entries()) {
    // Drawn away from the page, so neither the screen's width nor its theme plays a part.
    const { view, finalize } = await embed(make("div"), specs[i], options);
    const svg = await view.toSVG();
    finalize();
    const description = place.textContent;
    place.innerHTML = svg;
    makeIdsUnique(place, `${name.replace(":", "-")}-${i}-`);
    place.firstElementChild.setAttribute("role", "img");
    place.firstElementChild.setAttribute("aria-label", description);
  }
  return { ...entry, packed: await pack({ ...content, results: results.innerHTML }) };
}

// Every chart numbers its clip paths and gradients from 1, and they will share one document.
function makeIdsUnique(chart, prefix) {
  for (const element of chart.querySelectorAll("[id]")) element.id = prefix + element.id;
  for (const attribute of ["clip-path", "fill", "stroke"]) {
    for (const element of chart.querySelectorAll(`[${attribute}^="url("]`)) {
      const link = element.getAttribute(attribute);
      element.setAttribute(attribute, link.replace(/^url\([^#]*#/, `url(#${prefix}`));
    }
  }
}

// The results added from assignments' steps, but for those on the data of a number that has since been corrected.
function resultsThatCount(folder) {
  return entriesOf(folder).filter((entry) => entry.lesson && (entry.student ?? folder.student) === folder.student);
}
