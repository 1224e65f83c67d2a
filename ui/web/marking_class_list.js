// The class list, as rows of text. `headings` has the patterns of prcore/practice/class_list.py.

const MAX_LIST_BYTES = 10e6;
const MOST_ROWS_IN_LIST = 5000;
const ROUNDED_NUMBER = /^\d([.,]\d+)?E\+\d+$/;

const hasDigit = (text) => /\d/.test(text.normalize("NFKC"));
const isHeading = (text, pattern) => new RegExp(`^(?:${pattern})$`, "i").test(text.trim());

// Excel drops the zeros with which a number begins.
function matchKey(number) {
  return studentKey(number).replace(/^0+(?=\d+$)/, "");
}

async function readClassList(file, headings) {
  const tooLarge = new Refusal(say("listTooLarge", { file: file.name, most: MOST_ROWS_IN_LIST }));
  if (file.size > MAX_LIST_BYTES) throw tooLarge;
  let rows;
  try {
    rows = /\.xls[xm]?$/i.test(file.name) ? await workbookRows(file, headings) : await textRows(file);
  } catch {
    throw new Refusal(say("listUnreadable", { file: file.name }));
  }
  rows.length = rows.findLastIndex((row) => row.some((cell) => cell.trim())) + 1;
  if (rows.length > MOST_ROWS_IN_LIST) throw tooLarge;
  const width = Math.max(0, ...rows.map((row) => row.length));
  const list = { file: file.name, rows: rows.map((row) => Array.from({ length: width }, (_, i) => row[i] ?? "")) };

  const { students } = layoutOf(list, headings, []);
  if (students.length === 0) throw new Refusal(say("listEmpty", { file: file.name }));
  const rounded = students.find(({ number }) => ROUNDED_NUMBER.test(number));
  if (rounded) throw new Refusal(say("listRounded", { file: file.name, example: rounded.number }));
  return list;
}

async function textRows(file) {
  const bytes = await file.arrayBuffer();
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  return tools.csv.parse(text.trimEnd(), { delimitersToGuess: [",", ";", "\t"] }).data;
}

// The first sheet that has a heading for student numbers, or else the first that has anything.
async function workbookRows(file, headings) {
  const asText = (cell) => (cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? ""));
  const workbook = await tools.readWorkbook(file, { trim: false });
  const sheets = workbook.map(({ data }) => data.map((row) => row.map(asText)));
  const headed = sheets.find((rows) => headingRow(rows, headings.number, headings) >= 0);
  return headed ?? sheets.find((rows) => rows.length > 0) ?? [];
}

function headingRow(rows, pattern, headings) {
  return rows.slice(0, headings.rows).findIndex((row) => row.some((cell) => isHeading(cell, pattern)));
}

// The row of headings (-1 if there is none), the column of numbers, and the students as {row, number, name}.
// `numbers` are those in the hand-ins.
function layoutOf({ rows, column: chosen }, headings, numbers) {
  let top = headingRow(rows, headings.number, headings);
  if (top < 0) top = headingRow(rows, headings.other, headings);
  if (top < 0 && rows.length > 1 && !rows[0].some(hasDigit) && rows[1].some(hasDigit)) top = 0;
  const titles = rows[top] ?? rows[0]?.map(() => "") ?? [];
  const column = chosen ?? numberColumn(rows.slice(top + 1), titles, headings, numbers);
  const nameColumn = titles.findIndex((title) => isHeading(title, headings.name));

  let students = rows.map((cells, row) => ({ row, number: cells[column].trim(), name: cells[nameColumn] ?? "" }));
  students = students.filter(({ row, number }) => row > top && number);
  // Among numbers, a cell with no digit is a repeated heading or a line for a signature.
  const numbered = students.filter(({ number }) => hasDigit(number));
  return { top, titles, column, students: 2 * numbered.length > students.length ? numbered : students };
}

// The column that holds most of the hand-ins' numbers. Failing that, the one so headed, or else the one with most digits.
function numberColumn(rows, titles, headings, numbers) {
  const wanted = new Set(numbers.map(matchKey));
  const columns = titles.map((title, position) => {
    const cells = [...new Set(rows.map((row) => matchKey(row[position])))];
    const matches = cells.filter((cell) => cell && wanted.has(cell)).length;
    const isHeaded = isHeading(title, headings.number);
    // One hand-in with the number 1 is no reason to prefer a column that counts the rows.
    const evidence = isHeaded ? 2 * matches + 3 : 2 * matches;
    return { position, evidence, digits: cells.join("").replace(/\D/g, "").length };
  });
  columns.sort((a, b) => b.evidence - a.evidence || b.digits - a.digits);
  return columns[0]?.position ?? 0;
}

