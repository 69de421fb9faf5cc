// Shows a table's steps in order, and leaves each on the screen for long enough to be followed.
//
// A change is the positions that it passed through, if any, and then its table. All its steps bear its version.

const BRISK_MS = 200;
const LINGER_MS = 800;
const MOST_WAITING = 10;

// `show` takes a step's element, and whether it is a position passed.
export function pace(table, show) {
  const waiting = [];
  const outcomes = new Set();
  let shown = versionOf(table);
  let pause = null;

  // With `jumps`, nothing that came before is worth showing.
  function add(passed, fresh, { jumps }) {
    const version = versionOf(fresh);
    // An answer and the stream can overtake each other.
    if (version <= latest()) return;
    const isFarBehind = waiting.length + passed.length >= MOST_WAITING;
    const isRace = [table, fresh].some(({ dataset }) => "racing" in dataset);
    // A position passed keeps the version that it starts from, and is stale if the page is beyond that.
    const onTheWay = passed.filter((position) => versionOf(position) >= latest());
    waiting.push(...[...onTheWay, fresh].map((element) => ({ element, version, isPassed: element !== fresh })));
    if (jumps || isFarBehind || isRace) return jump();
    showOutcomes();
    if (pause === null) showNext();
  }

  function showNext() {
    endPause();
    if (!waiting.length) return;
    const { element, version, isPassed } = waiting.shift();
    pause = setTimeout(showNext, element.querySelector("[data-lingers]") ? LINGER_MS : BRISK_MS);
    shown = version;
    show(element, isPassed);
    for (const outcome of outcomes) {
      if (outcome.version > shown) continue;
      outcomes.delete(outcome);
      outcome.resolve();
    }
  }

  function endPause() {
    clearTimeout(pause);
    pause = null;
  }

  function skipTo(place) {
    waiting.splice(0, place);
    showNext();
  }

  const jump = () => skipTo(waiting.length - 1);
  const latest = () => waiting.at(-1)?.version ?? shown;

  function showOutcomes() {
    for (const { version } of outcomes) {
      const place = waiting.findIndex((step) => step.version >= version);
      if (place >= 0) skipTo(place);
    }
  }

  // The player's own change waits for no earlier step. The promise is kept once it is on the screen.
  function reach(version) {
    return new Promise((resolve) => {
      if (version <= shown) return resolve();
      outcomes.add({ version, resolve });
      showOutcomes();
    });
  }

  // Whoever taps has seen enough, and the stream may bring the outcome before the answer names it.
  function noteTap() {
    if (!waiting.length) endPause();
  }

  document.addEventListener("visibilitychange", jump);
  return { add, reach, noteTap };
}

const versionOf = (table) => Number(table.dataset.version);
