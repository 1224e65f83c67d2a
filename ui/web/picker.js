
// Choosing many pictures. They are shrunk here, and go as one file through the Streamlit uploader that follows.

// The work of each slot, which goes on if the reader looks at another tab meanwhile.
const jobs = (globalThis.casebookPickers ??= new Map());

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

// The files in what was dropped, with their paths. It stops soon after there are too many.
async function walk(entries, most, found = []) {
  for (const entry of entries) {
    if (found.length > most) break;
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
      found.push({ path: entry.fullPath.slice(1), file });
      continue;
    }
    const reader = entry.createReader();
    const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let some = await next(); some.length && found.length <= most; some = await next()) {
      await walk(some, most, found);
    }
  }
  return found;
}

// Give the file to Streamlit's uploader, once that is on the page and has sent any earlier one.
async function handOver(file, job) {
  for (;;) {
    const box = job.host.isConnected ? job.host.closest('[class*="st-key-picker_"]') : null;
    const input = box?.querySelector('[data-testid="stFileUploaderDropzoneInput"]');
    const failed = box?.querySelector('[data-testid="stFileChipIconError"]');
    const sending = box?.querySelector('[data-testid="stFileChip"]') && !failed;
    if (input && !input.disabled && !sending) {
      const transfer = new DataTransfer();
      transfer.items.add(file);
      input.files = transfer.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}

// `finding` is a promise of the chosen files.
async function send(finding, job) {
  if (job.state.busy) return;
  const { rules, words } = job.data;
  const update = (state) => {
    job.state = state;
    job.show();
  };
  update({ busy: true, text: words.measuring });
  try {
    const onProgress = (done, total) =>
      update({ busy: true, share: done / total, text: fill(words.shrinking, { done, total }) });
    await handOver(await bundle(await finding, rules, onProgress), job);
    update({});
  } catch (problem) {
    const text = problem instanceof Refusal ? fill(words[problem.message], problem.values) : words.unreadable;
    update({ refused: true, text });
  }
}

function build(job) {
  const { label, folder, words, rules } = job.data;
  const input = element("input", { type: "file", hidden: true, multiple: true, webkitdirectory: folder });
  if (!folder) input.accept = [...rules.suffixes, "zip"].map((suffix) => `.${suffix}`).join(",");
  const button = element("button", { type: "button", textContent: words.choose, onclick: () => input.click() });
  button.setAttribute("aria-describedby", "label");
  const zone = element("div", { className: "zone", title: words.privacy });
  const bar = element("progress", { ariaLabel: words.measuring });
  const status = element("p", { role: "status" });
  zone.append(input, button, element("small", { textContent: words.drop }), bar, status);

  input.onchange = () => {
    const chosen = [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    input.value = "";
    if (chosen.length) send(chosen, job);
  };
  zone.ondragover = (event) => event.preventDefault();
  zone.ondrop = (event) => {
    event.preventDefault();
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    const loose = [...event.dataTransfer.files].map((file) => ({ path: file.name, file }));
    send(entries.length ? walk(entries, rules.mostEntries) : loose, job);
  };
  job.show = () => {
    const { busy = false, refused = false, share, text = "" } = job.state;
    button.disabled = busy;
    bar.hidden = !busy;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    status.textContent = text;
    status.classList.toggle("refused", refused);
  };

  const root = element("div", { className: "picker" });
  root.append(element("span", { id: "label", textContent: label }), zone);
  return root;
}

export default ({ parentElement, data }) => {
  if (!jobs.has(data.slot)) jobs.set(data.slot, { state: {} });
  const job = jobs.get(data.slot);
  const old = parentElement.querySelector(".picker");
  const unchanged = old && JSON.stringify(job.data) === JSON.stringify(data);
  Object.assign(job, { data, host: parentElement.host });
  if (unchanged) return;
  old?.remove();
  parentElement.append(build(job));
  job.show();
};
