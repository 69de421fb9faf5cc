// Clocks count from the server's time, since the device's may be anything.

const URGENT_MS = 10_000;
let offset = 0;

export function setServerTime(unixMs) {
  offset = unixMs - performance.now();
  drawClocks();
}

export function drawClocks() {
  const now = performance.now() + offset;
  for (const clock of document.querySelectorAll("[data-until], [data-left]")) {
    const { until, left } = clock.dataset;
    const ms = Math.max(0, until ? until - now : left);
    if (clock.localName === "progress") {
      clock.value = ms;
    } else {
      const text = timeLeft(ms);
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("urgent", ms <= URGENT_MS);
    }
  }
}

// Always rounded up, so that it never shows 0 with time left.
export function timeLeft(ms) {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const minutes = Math.ceil(seconds / 60);
  if (minutes < 24 * 60) return inUnits(minutes, 60, "hour", "minute");
  return inUnits(Math.ceil(minutes / 60), 24, "day", "hour");
}

function inUnits(count, perLarge, large, small) {
  const say = (number, unit) =>
    number.toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" });
  const rest = count % perLarge;
  return say((count - rest) / perLarge, large) + (rest ? ` ${say(rest, small)}` : "");
}
