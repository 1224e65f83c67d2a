// Small copies of pictures, made before anything is sent. ui/pictures/bundle.py unpacks what `bundle` packs.

const LEAVE_ALONE = 32 * 1024; // bytes: a file this small is sent as it is
const SHRINKABLE = ["jpg", "jpeg", "jfif", "png", "gif", "bmp", "webp", "avif"];
const AT_ONCE = 2; // a decoded photo takes up to 256 MB

// Why nothing was sent: the id of one of the page's sentences, and the values that it needs.
class Refusal extends Error {
  constructor(id, values = {}) {
    super(id);
    this.values = values;
  }
}

function suffixOf(path) {
  return path.split(".").pop().toLowerCase();
}

function isSystemFile(path, rules) {
  const parts = path.toLowerCase().split("/");
  return parts.some((part) => part.startsWith(".") || rules.systemNames.includes(part));
}

// Whether the browser would show the same picture as the server does.
async function decodesFaithfully(file) {
  const head = new Uint8Array(await file.slice(0, 32).arrayBuffer());
  const text = String.fromCharCode(...head);
  const deepPng = text.startsWith("\x89PNG") && head[24] === 16; // the server scales it by its brightest value
  const webpWithExif = text.slice(8, 16) === "WEBPVP8X" && (head[20] & 0x08) !== 0; // browsers do not turn it upright
  return !deepPng && !webpWithExif;
}

// Some privacy settings make a canvas give back noise, and old browsers have no canvas of this kind.
function canvasIsFaithful() {
  try {
    const pen = new OffscreenCanvas(4, 4).getContext("2d");
    pen.fillStyle = "rgb(100, 100, 100)";
    pen.fillRect(0, 0, 4, 4);
    return pen.getImageData(0, 0, 4, 4).data.every((level, i) => i % 4 === 3 || Math.abs(level - 100) <= 2);
  } catch {
    return false;
  }
}

// An upright JPEG on white, of at most `longest` pixels a side.
async function smallCopy(file, longest) {
  const picture = await createImageBitmap(file, { imageOrientation: "from-image", colorSpaceConversion: "none" });
  let source = picture;
  const scale = Math.min(1, longest / Math.max(picture.width, picture.height));
  const width = Math.max(1, Math.round(picture.width * scale));
  const height = Math.max(1, Math.round(picture.height * scale));
  // One large step would skip most of the pixels. Halving averages them, in every browser.
  for (const times of [8, 4, 2, 1]) {
    if (times * scale < 1 || times === 1) source = redrawn(source, width * times, height * times);
  }
  picture.close();
  return source.convertToBlob({ type: "image/jpeg", quality: 0.95 });
}

function redrawn(source, width, height) {
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(source, 0, 0, width, height);
  return canvas;
}

// What to do with each file: shrink it, send it whole, or send only its name for the reader's notes.
async function plan(found, rules) {
  const shrinkable = canvasIsFaithful() ? SHRINKABLE : [];
  const items = [];
  for (const { path, file } of found) {
    const suffix = suffixOf(path);
    const readable = rules.suffixes.includes(suffix) || suffix === "zip";
    const shrink = shrinkable.includes(suffix) && file.size > LEAVE_ALONE && (await decodesFaithfully(file));
    items.push({ path, shrink, blob: readable ? file : new Blob() });
  }
  return items;
}

// Refuse if the files that will get no smaller are already too much.
function checkSize(items, rules) {
  const settled = items.filter((item) => !item.shrink);
  const bytes = settled.reduce((sum, item) => sum + item.blob.size, 0);
  if (bytes <= rules.mostBytes) return;
  const largest = settled.reduce((a, b) => (b.blob.size > a.blob.size ? b : a));
  const megabytes = (size) => Math.ceil(size / 2 ** 20).toLocaleString("en");
  throw new Refusal("tooLarge", { name: largest.path, size: megabytes(bytes), limit: megabytes(rules.mostBytes) });
}

// One file that holds them all: a line of JSON with each path and size, and then their bytes.
async function bundle(chosen, rules, onProgress) {
  const found = chosen.filter(({ path }) => !isSystemFile(path, rules));
  const pictures = found.filter(({ path }) => rules.suffixes.includes(suffixOf(path))).length;
  if (chosen.length > rules.mostEntries || pictures > rules.mostPictures) throw new Refusal("tooMany");
  if (!pictures && !found.some(({ path }) => suffixOf(path) === "zip")) throw new Refusal("noPictures");
  const items = await plan(found, rules);
  checkSize(items, rules);

  const waiting = items.filter((item) => item.shrink);
  const total = waiting.length;
  let done = 0;
  async function work() {
    while (waiting.length) {
      const item = waiting.pop();
      // A file that will not decode here goes whole, and the server reads it or says what is wrong with it.
      const copy = await smallCopy(item.blob, rules.longest).catch(() => item.blob);
      if (copy.size < item.blob.size) item.blob = copy;
      item.shrink = false;
      onProgress(++done, total);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  checkSize(items, rules);

  const index = JSON.stringify(items.map(({ path, blob }) => [path, blob.size]));
  return new File([index, "\n", ...items.map((item) => item.blob)], rules.bundleName);
}
