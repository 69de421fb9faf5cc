// Pieces glide from where they were to where an update has put them. The page is already up to date
// when they set off, so nothing waits for them.

const TRAVEL_MS = 380;
const FROM_A_PLACE_SCALE = 0.4;
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

// Call it before an update, and what it returns after.
export function notePieces(table) {
  if (stillness.matches || document.hidden) return () => {};
  const pieces = new Map(all(table, "[data-piece]").map((piece) => [nameOf(piece), spotOf(piece)]));
  const arrived = new Map(all(table, "[data-from]").map((piece) => [piece, piece.dataset.from]));

  function originOf(element) {
    const { piece, from } = element.dataset;
    if (piece && pieces.has(nameOf(element))) return pieces.get(nameOf(element));
    if (!from || (!piece && arrived.get(element) === from)) return null;
    if (element.closest("[data-half]")) return null;
    const place = table.getRootNode().getElementById(from);
    return pieces.get(from) ?? (place && { ...spotOf(place), isPlace: true });
  }

  return () => {
    // All are measured before any moves, which takes one layout.
    const journeys = all(table, "[data-piece], [data-from]").map((piece) => [piece, originOf(piece), spotOf(piece)]);
    for (const [piece, from, to] of journeys) {
      if (from?.width && to.width && Math.hypot(from.x - to.x, from.y - to.y) > 2) travel(piece, from, to);
    }
  };
}

const all = (table, selector) => [...table.querySelectorAll(selector)];

// Each half of a shared screen has its own copy of a piece, and nothing flies from one to the other.
const nameOf = (piece) => (piece.closest("[data-half]")?.dataset.half ?? "") + piece.dataset.piece;

// Measured from the board, so that a scroll or a banner that comes and goes moves no piece.
function spotOf(element) {
  const box = element.getBoundingClientRect();
  const board = element.getRootNode().getElementById("board")?.getBoundingClientRect() ?? { x: 0, y: 0 };
  return { x: box.x + box.width / 2 - board.x, y: box.y + box.height / 2 - board.y, width: box.width };
}

function travel(piece, from, to) {
  // The far half is upside down.
  const way = piece.closest(".half.far") ? -1 : 1;
  const start = {
    offset: 0,
    translate: `${way * (from.x - to.x)}px ${way * (from.y - to.y)}px`,
    scale: from.isPlace ? FROM_A_PLACE_SCALE : from.width / to.width,
  };
  const flight = piece.animate([start], { duration: TRAVEL_MS, easing: "cubic-bezier(.3, .7, .3, 1)" });
  piece.toggleAttribute("data-travelling", true);
  flight.onfinish = flight.oncancel = () => piece.removeAttribute("data-travelling");
}
