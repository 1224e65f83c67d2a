// The grade sheet and the students' feedback.

const LONGEST_CELL = 30_000; // characters; Excel allows 32,767
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,5})(\.\d{0,5}[1-9])?$/;

// Text is stored as text, so nothing that a student typed can become a formula.
function sheetCell(value, look = {}) {
  if (value === null || value === "") return null;
  if (typeof value === "number") return { value, type: Number, ...look };
  return { value: value.slice(0, LONGEST_CELL).toWellFormed(), type: String, format: "@", ...look };
}

function headingCells(texts) {
  return texts.map((text) => sheetCell(text, { fontWeight: "bold", wrap: true }));
}

function addedCells(book, student) {
  return [...markCells(book, student), student.flags.join("\n")].map((value) => sheetCell(value));
}

// The class list's own rows and columns, with the marks to their right.
function listSheet(book, headings) {
  const { top, column, students } = book.layout;
  const byRow = new Map(students.map(({ row, number }) => [row, book.listed.get(matchKey(number))]));
  const rows = book.list.rows.map((cells, row) => {
    if (row === top) return headingCells([...cells, ...headings]);
    // Earlier weeks' marks stay numbers. A student number never is one, or Excel would round it.
    const own = cells.map((cell, i) => sheetCell(i !== column && PLAIN_NUMBER.test(cell) ? Number(cell) : cell));
    return byRow.has(row) ? [...own, ...addedCells(book, byRow.get(row))] : own;
  });
  const blanks = book.layout.titles.map(() => "");
  return top < 0 ? [headingCells([...blanks, ...headings]), ...rows] : rows;
}

function unlistedSheet(book, headings, students) {
  const rows = students.map((student) => [sheetCell(student.number), sheetCell(student.name), ...addedCells(book, student)]);
  return [headingCells([say("number"), say("name"), ...headings]), ...rows];
}

function gradeSheet(book) {
  const headings = [...markHeadings(book), say("toCheck")];
  const unlisted = book.students.filter((student) => !book.listed.has(student.key));
  const sheets = [{ sheet: say("marksSheet"), data: book.list ? listSheet(book, headings) : unlistedSheet(book, headings, unlisted) }];
  if (book.list && unlisted.length > 0) sheets.push({ sheet: say("strays"), data: unlistedSheet(book, headings, unlisted) });
  for (const sheet of sheets) {
    const width = Math.max(...sheet.data.map((row) => row.length));
    sheet.columns = Array.from({ length: width }, () => ({ width: 16 }));
  }
  return tools.writeWorkbook(sheets).toBlob();
}

// It names no other student, so it has no flags.
function feedbackFile(book, student) {
  const { assignment, css } = book.data;
  const earned = (marks, most) => (marks === null ? say("notScored") : say("marksEarned", { earned: marks, marks: most }));
  const title = say("feedbackFor", { title: assignment.title });
  const total = earned(book.marksOf(student).total, sumOf(book.tasks.map((task) => task.marks)));
  const body = make("body", { className: "short" }, cover(title, [personOf(student), total]));
  for (const task of book.tasks) {
    const mark = book.markOf(student, task);
    const remarks = make("div", { className: "finding" }, make("p", {}, make("b", {}, earned(mark.marks, task.marks))));
    if (mark.comment.trim()) remarks.append(make("p", { className: "typed" }, mark.comment));
    body.append(make("h2", {}, task.title), ...markedAnswer(task, mark), remarks);
  }
  return htmlDocument(title, css, body);
}

async function feedbackZip(book) {
  const { BlobWriter, TextReader, ZipWriter } = tools.zip;
  const writer = new ZipWriter(new BlobWriter("application/zip"), { useWebWorkers: false });
  const used = new Set();
  for (const student of book.marked) {
    const stem = fileName(student.number, student.name, book.data.assignment.name);
    let name = stem;
    for (let copy = 2; used.has(name.toLowerCase()); copy += 1) name = `${stem}_${copy}`;
    used.add(name.toLowerCase());
    await writer.add(`${name}_feedback.html`, new TextReader(feedbackFile(book, student)));
  }
  return writer.close();
}

