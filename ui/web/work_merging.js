// Joining two copies of a student's work, such as one from the lab and one from home. It suits any kind of record.

// The records to save in `folder` so that it also holds `incoming`, or null if the student cancels.
async function mergedRecords(root, folder, incoming) {
  const merged = [];
  const conflicts = [];
  for (const [name, value] of incoming) {
    if (name === NUMBER || value === "") continue;
    const held = folder.get(name, "");
    if (held === "") {
      merged.push([name, value]);
    } else if (name.startsWith("answer:")) {
      merged.push([name, furtherAnswer(held, value)]);
    } else if (name.startsWith("step:")) {
      merged.push([name, { ...value, ...held }]); // the first prediction stands
    } else if (name === "order") {
      merged.push([name, [...new Set([...value, ...held])]]);
    } else if (!name.startsWith("entry:") && JSON.stringify(held) !== JSON.stringify(value)) {
      conflicts.push({ name, held, value }); // entries never change, so they cannot conflict
    }
  }
  if (conflicts.length === 0) return merged;

  const parts = [make("h3", {}, say("twoVersions")), ...conflicts.map(showConflict)];
  const choice = await ask(root, parts, { both: say("keepBoth"), held: say("keepHeld"), other: say("keepOther") });
  if (!choice) return null;
  for (const { name, held, value } of conflicts) {
    const isText = typeof held === "string" && typeof value === "string";
    const isAnswer = /^task:[^:]*:[^:]*:/.test(name); // a question has room for only one
    if (choice === "both" && isText && !isAnswer) merged.push([name, bothTexts(name, held, value)]);
    if (choice === "other") merged.push([name, value]);
  }
  return merged;
}

function furtherAnswer(held, other) {
  if (held.right !== other.right) return held.right ? held : other;
  return other.attempts > held.attempts ? other : held;
}

// A task's record may hold an answer, a discussion or a program.
function isProgram(name, text) {
  return name.startsWith("code:") || (name.startsWith("task:") && /^def \w+\(/m.test(text));
}

function bothTexts(name, held, other) {
  if (isProgram(name, held)) return `${held}\n\n\n# ${say("secondProgram")}\n${other}`;
  if (held.includes(other)) return held;
  if (other.includes(held)) return other;
  return `${held} \n\n${other}`; // a box of one line drops the line breaks, but keeps the space
}

function showConflict({ held, value }) {
  const asText = (record) => (typeof record === "string" ? record : JSON.stringify(record));
  return make(
    "div",
    { className: "card versions" },
    note(say("heldVersion", { text: asText(held) })),
    note(say("otherVersion", { text: asText(value) })),
  );
}

// Returns whether all were saved.
function saveAll(folder, records) {
  const saved = records.map(([name, value]) => folder.set(name, value));
  return saved.every(Boolean);
}

