// Times a race from the moment that its dice are painted, so that a slow line costs nothing.

const current = () => document.querySelector("[data-race]")?.dataset.race;

// A race that was under way when the page loaded has no known start: the server's measure counts.
let race = current();
let paintedAt = null;

// True if a race starts.
export function noticeRace() {
  if (current() === race) return false;
  race = current();
  paintedAt = null;
  if (race !== undefined) makeRoom();
  requestAnimationFrame(() => (paintedAt = performance.now()));
  return race !== undefined;
}

// The dice and the hand must both be on the screen before the first paint.
function makeRoom() {
  document.getElementById("since")?.remove();
  // Not live, where the board is already in view and a jump would move a card from under a finger.
  if (document.getElementById("table").dataset.pace !== "live") {
    document.querySelector("[data-race]").scrollIntoView({ block: "nearest" });
  }
}

export function reactionTime(tappedAt) {
  return paintedAt === null ? null : Math.max(0, Math.round(tappedAt - paintedAt));
}
