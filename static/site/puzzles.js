// What a puzzle adds to a lone board: a stopwatch, and an answer that is never out of sight.

const table = document.getElementById("table");
const tenths = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "second", unitDisplay: "narrow", minimumFractionDigits: 1, maximumFractionDigits: 1 });
let drawnAt = performance.now();

function drawStopwatch() {
  const watch = document.getElementById("stopwatch");
  if (!watch) return;
  const running = table.dataset.now - watch.dataset.since + performance.now() - drawnAt;
  watch.textContent = tenths.format((Number(watch.dataset.spent) + running) / 1000);
}

table.addEventListener("drawn", () => {
  drawnAt = performance.now();
  drawStopwatch();
  // During a race, a jump would move a card from under a finger.
  if (!document.getElementById("stopwatch")) document.getElementById("status").scrollIntoView({ block: "nearest" });
  document.getElementById("onward")?.focus({ preventScroll: true });
});

// Each card brings a new hand at once, so the second click of a double click would answer the next throw.
table.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("[data-timed]")) event.preventDefault();
});

setInterval(drawStopwatch, 100);
