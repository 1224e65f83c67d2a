// Finding the hand-ins among chosen files, folders and zips. One file is in memory at a time, and only as data.

const MOST_FILES = 20_000;
const DEEPEST_ZIP = 4;
const MAX_INNER_ZIP_BYTES = 2e9;
const MOST_TASK_RECORDS = 300;
const MOST_RESULTS = 50;
const LONGEST_TEXT = 50_000; // characters of a discussion or a program
const SYSTEM_FILE = /(^|\/)(__MACOSX|thumbs\.db|desktop\.ini|\._[^/]*|\.DS_Store)(\/|$)/i;
const ENCODINGS = ["utf-8", "utf-16", "gb18030", "big5", "windows-1252"];

function encodingOf(bytes) {
  return tools.detectEncoding(bytes, { detectEncodings: ENCODINGS }).encoding;
}

// Windows writes a zip's names in its own code page, and says nothing of it. Nor does macOS, which writes UTF-8.
async function zipEntries(blob) {
  const reader = new tools.zip.ZipReader(new tools.zip.BlobReader(blob), { useWebWorkers: false, checkSignature: true });
  const entries = (await reader.getEntries({ filenameValidation: "tolerant" })).filter((entry) => !entry.directory);
  const unsaid = entries.filter((entry) => !entry.bitFlag.languageEncodingFlag && !entry.extraFieldUnicodePath?.valid);
  const names = await new Blob(unsaid.flatMap((entry) => [entry.rawFilename, "\n"])).arrayBuffer();
  const decoder = new TextDecoder(encodingOf(names) ?? "utf-8");
  for (const entry of unsaid) entry.filename = decoder.decode(entry.rawFilename);
  return entries;
}

// Every file in or under `found`, which is {path, size, read}. One that cannot be opened has a `problem` instead.
async function* filesUnder(found, depth = 0) {
  const path = found.path.replaceAll("\\", "/").normalize("NFC");
  if (SYSTEM_FILE.test(path)) return;
  if (!/\.zip$/i.test(path)) return yield { ...found, path };
  if (depth >= DEEPEST_ZIP) return yield { path, problem: "zipTooDeep" };
  if (depth > 0 && found.size > MAX_INNER_ZIP_BYTES) return yield { path, problem: "tooLarge" };
  let entries;
  try {
    entries = await zipEntries(await found.read());
  } catch {
    return yield { path, problem: "zipBroken" };
  }
  if (entries.length === 0) yield { path, problem: "noDraftIn" };
  for (const entry of entries) {
    const read = () => entry.getData(new tools.zip.BlobWriter());
    yield* filesUnder({ path: `${path}/${entry.filename}`, size: entry.uncompressedSize, read }, depth + 1);
  }
}

function chosenFile(file) {
  return { path: file.webkitRelativePath || file.name, size: file.size, read: async () => file };
}

// What marking keeps of a file. It has a `problem`, which names one of the server's sentences, unless it can be marked.
async function readHandIn({ path, size, read, problem }, assignment) {
  if (problem) return { path, problem };
  if (/\.(rar|7z|tar|t?gz)$/i.test(path)) return { path, problem: "otherArchive" };
  if (!/\.html?$/i.test(path)) return { path, problem: "notHtml" };
  if (size > MAX_FILE_BYTES) return { path, problem: "tooLarge" };
  try {
    return { path, ...handInOf(await readDraft(await read()), assignment) };
  } catch (error) {
    const problems = { noDraft: "noDraftIn", draftNewer: "draftTooNew", fileTooLarge: "tooLarge" };
    if (error instanceof Refusal) return { path, problem: problems[error.cause] ?? "draftBroken" };
    return { path, problem: path.toLowerCase().includes(".zip/") ? "zipBroken" : "draftBroken" };
  }
}

// Only what the student typed is taken from a draft.
function handInOf({ records, damaged, assignment: writtenFor, made }, assignment) {
  const held = new Map(records);
  const text = (name, longest) => (held.get(name) ?? "").slice(0, longest).toWellFormed();
  const who = { number: text(NUMBER, 200).trim(), name: text("field:name", 200).trim() };
  if (!isText(writtenFor)) return { ...who, problem: "ordinaryReport" };
  if (writtenFor !== assignment) return { ...who, problem: "forAssignment", detail: writtenFor.slice(0, 200) };

  const start = `task:${assignment}:`;
  const names = [...held.keys()].filter((name) => name.startsWith(start)).slice(0, MOST_TASK_RECORDS);
  const texts = names.map((name) => [name.slice(start.length, start.length + 300), text(name, LONGEST_TEXT)]);
  const results = [];
  for (const [name, entry] of records.filter(([name]) => name.startsWith("entry:")).slice(0, MOST_RESULTS)) {
    const id = name.slice("entry:".length);
    const discussion = text(`discussion:${id}`, LONGEST_TEXT);
    results.push({ id: id.slice(0, 80), step: isText(entry.step) ? entry.step.slice(0, 200) : "", title: entry.title.slice(0, 200), discussion });
  }
  return { ...who, made: Number.isSafeInteger(made) ? made : 0, damaged, texts, results };
}

