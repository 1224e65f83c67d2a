// From format 1 to format 2.
//
// Format 1's records stay where they are, as the first folder, so the large ones are never copied. Only answers
// change: they lose their English, which makes them smaller, and those of other students move to their own folders.
// An answer is removed only after its copy is saved. If storage is full or the tab closes, the next visit carries on.

// Format 1 stored the text of a choice.
const FORMAT_1_CHOICES = {
  "eigenfaces:known_face_or_not": [
    ["Person 1", "person_1"],
    ["Person 2", "person_2"],
    ["Person 3", "person_3"],
    ["Stranger", "stranger"],
    ["Not a face", "not_a_face"],
  ],
  "medical_diagnosis:doubled_cost": [
    ["It narrows", "narrows"],
    ["It stays the same", "same"],
    ["It widens", "widens"],
  ],
  "ore:next_action": [
    ["Start a group", "start"],
    ["Add to a group", "add"],
    ["Merge two groups", "merge"],
    ["Skip the pair", "skip"],
  ],
  "pca:change_of_units": [
    ["It turns towards feature 2", "feature_2"],
    ["It stays where it is", "same"],
    ["It turns towards feature 1", "feature_1"],
  ],
  "svm:adding_a_sample": [
    ["The machine stays as it is", "same"],
    ["The margin narrows", "narrows"],
  ],
  "thyroid:will_it_stop": [
    ["Yes, from any starting weights", "always"],
    ["Only from lucky starting weights", "sometimes"],
    ["No, never", "never"],
  ],
};

function isFormat1Answer(name, value) {
  return name.startsWith("answer:") && typeof value?.student === "string";
}

function upgradeStorage() {
  if (storage.isNewer()) return;
  // A tab that still runs the old release writes nothing once it sees the new format.
  if (storage.get("format") === "1") storage.set("format", FORMAT);
  const first = new Folder("");
  for (const name of first.names("answer:")) {
    const old = first.get(name);
    if (isFormat1Answer(name, old)) upgradeAnswer(first, name, old);
  }
}

function upgradeAnswer(first, name, old) {
  const [, page, id] = name.split(":");
  const choices = new Map(FORMAT_1_CHOICES[`${page}:${id}`]);
  const answer = { typed: choices.get(old.typed) ?? old.typed, right: old.right, attempts: old.attempts };
  if (old.student === "" || old.student === first.student) {
    first.set(name, answer);
    return;
  }
  const own = Folder.of(old.student);
  const numberSaved = own.set(NUMBER, own.number || old.student);
  const answerSaved = own.set(name, own.get(name, answer));
  if (numberSaved && answerSaved) storage.remove(name);
}

