// Finding texts and programs that are nearly the same. Each is reduced to the set of its phrases: short runs of words.

const NEARLY_ALL = 0.7; // the share of a text's phrases that another must have too
const WORDS_IN_PHRASE = 3;
const TOKENS_IN_PHRASE = 6;
const FEWEST_PHRASES = { discussion: 12, exercise: 25 }; // shorter ones are alike by chance
const PYTHON_WORDS = new Set(
  "abs and def elif else enumerate for if in is lambda len max min not np or range return sum while zip".split(" "),
);
const PYTHON_TOKEN = /#.*|"""[^]*?"""|'''[^]*?'''|"[^"\n]*"|'[^'\n]*'|\.?[\p{L}_][\p{L}\d_]*|[\d.]+|\S/gu;
const segmenter = new Intl.Segmenter("zh", { granularity: "word" }); // it finds the words of other languages too

function phrasesOf(tokens, length, written) {
  const phrases = new Set();
  for (let i = 0; i + length <= tokens.length; i += 1) phrases.add(written(tokens.slice(i, i + length)));
  return phrases;
}

function textPhrases(text) {
  const segments = [...segmenter.segment(text.normalize("NFKC").toLowerCase())];
  // To Firefox, a Chinese word before a comma is not `isWordLike`.
  const tokens = segments.map(({ segment }) => segment).filter((token) => /[\p{L}\p{N}]/u.test(token));
  return phrasesOf(tokens, WORDS_IN_PHRASE, (phrase) => phrase.join(" "));
}

// Comments, docstrings, layout, imports, signatures and the names of variables make no difference.
function programPhrases(source) {
  const body = source.replace(/^(import|from|def) .*/gm, "");
  const tokens = (body.match(PYTHON_TOKEN) ?? []).filter((token) => !/^[#"']/.test(token));
  const isVariable = (token) => /^[\p{L}_]/u.test(token) && !PYTHON_WORDS.has(token);
  const written = (phrase) => phrase.map((token) => (isVariable(token) ? `v${phrase.indexOf(token)}` : token)).join(" ");
  return phrasesOf(tokens, TOKENS_IN_PHRASE, written);
}

// What the student added to the task's own words.
function ownPhrases(task) {
  if (task.kind === "exercise") return programPhrases;
  const asked = textPhrases(cleaned(task.prompt).textContent);
  return (text) => new Set([...textPhrases(text)].filter((phrase) => !asked.has(phrase)));
}

// Groups of positions in `sets`. Two are joined if the smaller has at least `fewest` members, nearly all in the other.
function alikeGroups(sets, fewest, share = NEARLY_ALL) {
  const leaders = sets.map((_, i) => i);
  function leaderOf(i) {
    while (leaders[i] !== i) i = leaders[i];
    return i;
  }

  const holders = new Map(); // phrase: the earlier positions that have it
  for (const [i, set] of sets.entries()) {
    if (set.size < fewest) continue;
    const shared = new Uint32Array(i);
    for (const phrase of set) {
      if (!holders.has(phrase)) holders.set(phrase, []);
      for (const earlier of holders.get(phrase)) shared[earlier] += 1;
      holders.get(phrase).push(i);
    }
    for (const [j, count] of shared.entries()) {
      if (count > 0 && count >= share * Math.min(set.size, sets[j].size)) leaders[leaderOf(i)] = leaderOf(j);
    }
  }
  const groups = Map.groupBy(sets.keys(), leaderOf);
  return [...groups.values()].filter((group) => group.length > 1);
}

// Whether a program has the library's signature, whose annotations students are not given, or nearly all of its body.
function isFromTheCode(source, { library, skeleton }) {
  const squeezed = (text) => text.replace(/\s/g, "");
  const signature = squeezed(library.match(/^def [^]*?:$/m)?.[0] ?? "");
  if (!squeezed(skeleton).includes(signature) && squeezed(source).includes(signature)) return true;
  const original = programPhrases(library);
  const own = programPhrases(source);
  const shared = [...original].filter((phrase) => own.has(phrase));
  return original.size >= FEWEST_PHRASES.exercise && shared.length >= 0.9 * original.size;
}

