// Opening a downloaded report, to go on with the work in it. Only its draft is read, and only as data.

const MAX_FILE_BYTES = 200e6;
const MAX_RECORDS = 5000;

// An error whose message is one of the server's sentences.
class Refusal extends Error {}

function refusal(sentence, file) {
  return new Refusal(say(sentence, { file: file.name }), { cause: sentence });
}

const isText = (value) => typeof value === "string";
const isListOf = (value, isItem) => Array.isArray(value) && value.every(isItem);
const isSetting = (value) => isListOf(value, isText) && value.length >= 2;

// The record as it may be stored, or null if it is damaged. Kinds that this release does not know are kept as they are.
function checkedRecord(name, value) {
  if (!RECORD_NAME.test(name) || value === null) return null;
  switch (name.split(":")[0]) {
    case "field":
    case "discussion":
    case "code":
    case "task":
      return isText(value) ? value : null;
    case "order":
      return isListOf(value, isText) ? value : null;
    case "answer": {
      const { typed, right, attempts } = value;
      const isSound = isText(typed) && typeof right === "boolean" && Number.isSafeInteger(attempts) && attempts > 0;
      return isSound && !isFormat1Answer(name, value) ? value : null;
    }
    case "entry": {
      const { charts, ...entry } = value; // a chart that waits to be drawn is a program for Vega
      const isSound = [entry.title, entry.experiment, entry.packed].every(isText);
      return isSound && isListOf(entry.settings, isSetting) ? entry : null;
    }
    default:
      return value;
  }
}

// The file's records as [name, value], how many more were damaged, and what a hand-in says of itself.
async function readDraft(file) {
  if (file.size > MAX_FILE_BYTES) throw refusal("fileTooLarge", file);
  const text = await file.text();
  const start = text.lastIndexOf(`<template id="${DRAFT_ID}">`);
  if (start < 0) throw refusal("noDraft", file);

  let draft, given;
  try {
    const parsed = make("template", { innerHTML: text.slice(start) }); // a template's content is inert
    draft = JSON.parse(parsed.content.firstChild.content.textContent);
    given = Object.entries(draft.records);
  } catch {
    throw refusal("draftDamaged", file);
  }
  if (draft.format !== FORMAT) throw refusal("draftNewer", file);
  if (given.length > MAX_RECORDS) throw refusal("fileTooLarge", file);

  const checked = given.map(([name, value]) => [name, checkedRecord(name, value)]);
  const records = checked.filter(([, value]) => value !== null);
  return { records, damaged: given.length - records.length, assignment: draft.assignment, made: draft.made };
}

// Add the file's work to that of the student it names, and make them the current student. Gives what to tell them.
async function openReport(root, file) {
  const { records, damaged } = await readDraft(file);
  const number = new Map(records).get(NUMBER) ?? "";
  const merged = await mergedRecords(root, Folder.of(number), records);
  if (!merged) return "";
  saveAll(openFolder(number), merged);
  return say(damaged > 0 ? "openedInPart" : "opened", { file: file.name, damaged });
}

