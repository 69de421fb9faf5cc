// Times a race from the moment that its dice are painted, so that a slow line costs nothing.

const current = () => document.querySelector("[data-race]")?.dataset.race;

// A race that was under way when the page loaded has no known start: the server's measure counts.
let race = current();
let paintedAt = null;

export function noticeRace() {
  if (current() === race) return;
  race = current();
  paintedAt = null;
  requestAnimationFrame(() => (paintedAt = performance.now()));
}

export function reactionTime(tappedAt) {
  return paintedAt === null ? null : Math.max(0, Math.round(tappedAt - paintedAt));
}
