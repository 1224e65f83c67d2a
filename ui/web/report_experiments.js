// Pinned experiments as the sections of a report. Unless it is to be full length, each is cut to suit the paper.

const MOST_ROWS = 12; // of a table, beyond which it is cut
const MOST_PICTURES = 30; // of a gallery
const WIDE_CHART = 500; // pixels, from which its words would be too small at half the width of the paper
const ROWS_KEPT = 8;
const PICTURES_KEPT = 20;

// For each entry, lists of elements: its `aim`, `principle`, `results` and `program`. Also its `sources`.
async function experimentsOf(entries, isFull) {
  const experiments = [];
  for (const entry of entries) {
    const earlier = experiments.findLast((other) => other.entry.experiment === entry.experiment);
    experiments.push(await experimentOf(entry, earlier, isFull));
  }
  return experiments;
}

async function experimentOf(entry, earlier, isFull) {
  const { aim, results, script, sources } = await contentOf(entry);
  const working = results.querySelector(".working") ?? make("div");
  working.remove();
  const blocks = [...working.children, ...results.children].map((block) => block.outerHTML);
  const isRepeat = Boolean(earlier) && !isFull;
  if (isRepeat) {
    const dropped = dropUnchanged(working, earlier.blocks) + dropUnchanged(results, earlier.blocks);
    if (dropped > 0) results.append(smallPrint(say("onlyChanges")));
  }
  if (!isFull) [working, results].forEach(shorten);

  const isStudentsProgram = entry.experiment.endsWith(".write");
  const [, method] = sources[0] ?? []; // the first listing is the method itself, and is shorter than the script
  const program = isFull || isStudentsProgram ? script : (method ?? script);
  return {
    entry,
    blocks,
    sources,
    aim: earlier ? [] : withContent(aim),
    principle: withContent(working),
    results: [...settingsOf(entry, earlier?.entry, isFull), results],
    program: isRepeat && !isStudentsProgram ? [] : withContent(make("pre", {}, program)),
  };
}

function withContent(element) {
  return element.textContent.trim() ? [element] : [];
}

function smallPrint(text) {
  return make("p", { className: "note" }, text);
}

function settingsOf(entry, earlier, isFull) {
  if (entry.settings.length === 0 && !earlier?.settings.length) return [];
  if (earlier) return [make("div", { className: "settings" }, settingsTable(entry, earlier, isFull))];
  return [make("p", {}, make("b", {}, say("labelled", { label: say("settings"), value: "" })), settingsLine(entry))];
}

// Remove the blocks that the earlier entry printed too, and give their number. A title goes with what it names.
function dropUnchanged(parent, earlierBlocks) {
  const isUnchanged = (block) => earlierBlocks.includes(block.outerHTML);
  const unchanged = [...parent.children].filter((block) => {
    if (block.matches(".finding, .warning")) return false;
    const isTitle = block.matches(".casebook-title, h3");
    return isUnchanged(block) && !(isTitle && block.nextElementSibling && !isUnchanged(block.nextElementSibling));
  });
  for (const block of unchanged) block.remove();
  return unchanged.length;
}

function shorten(parent) {
  for (const table of parent.querySelectorAll(".casebook-table")) {
    cut(table, table.querySelectorAll("tbody tr"), MOST_ROWS, ROWS_KEPT, "someRows");
  }
  for (const gallery of parent.querySelectorAll(".casebook-pictures")) {
    cut(gallery, gallery.querySelectorAll("figure"), MOST_PICTURES, PICTURES_KEPT, "somePictures");
  }
  const isNarrow = (block) => block?.matches(".chart") && block.firstElementChild?.getAttribute("width") < WIDE_CHART;
  for (const chart of [...parent.children].filter(isNarrow)) {
    if (chart.previousElementSibling?.matches(".charts")) chart.previousElementSibling.append(chart);
    else if (isNarrow(chart.nextElementSibling)) startRow(chart);
  }
}

// Keep the first few of a block's items, and the first few that are marked.
function cut(block, items, most, kept, sentence) {
  if (items.length <= most) return;
  const rest = [...items].slice(kept);
  const marked = rest.filter((item) => item.matches(".marked")).slice(0, most - kept);
  for (const item of rest) {
    if (!marked.includes(item)) item.remove();
  }
  block.after(smallPrint(say(sentence, { shown: kept + marked.length, total: items.length })));
}

// Narrow charts that follow each other stand side by side.
function startRow(chart) {
  const row = make("div", { className: "charts" });
  chart.before(row);
  row.append(chart);
}

