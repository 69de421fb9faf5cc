// Kakuzu's pencil marks. They are kept in this browser, for each match and seat, and sent nowhere.

const STORE = "kakuzu-marks";
const SHEETS_KEPT = 50;
let sheets = load();

function load() {
  try {
    return new Map(JSON.parse(localStorage.getItem(STORE)));
  } catch {
    return new Map();
  }
}

const nameOf = (seat) => `${location.pathname}${seat}`;

// The digits, in order, as a string.
export function marksOn(seat, cell) {
  return sheets.get(nameOf(seat))?.[cell] ?? "";
}

export function toggleMark(seat, cell, digit) {
  const marks = marksOn(seat, cell);
  write(seat, cell, marks.includes(digit) ? marks.replace(digit, "") : [...marks, digit].sort().join(""));
}

export function rubOut(seat, cell) {
  write(seat, cell, "");
}

function write(seat, cell, marks) {
  const sheet = { ...sheets.get(nameOf(seat)), [cell]: marks };
  // The sheet in use goes last, so that it is the stalest that make room.
  sheets.delete(nameOf(seat));
  sheets = new Map([...sheets, [nameOf(seat), sheet]].slice(-SHEETS_KEPT));
  try {
    localStorage.setItem(STORE, JSON.stringify([...sheets]));
  } catch {
    // Where storage is refused, the marks last as long as the page.
  }
}

addEventListener("storage", () => (sheets = load()));
