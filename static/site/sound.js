// A few quiet notes, off until the player turns them on. The choice belongs to the device.

const VOLUME = 0.12;
// Each note is its pitch in hertz, its start and its length in seconds.
const TUNES = {
  turn: [[659, 0, 0.25], [880, 0.12, 0.5]],
  tap: [[520, 0, 0.05]],
  move: [[240, 0, 0.07]],
  rattle: [[420, 0, 0.04], [350, 0.09, 0.04], [470, 0.16, 0.04], [330, 0.28, 0.04], [400, 0.42, 0.04]],
  oops: [[294, 0, 0.18], [220, 0.15, 0.35]],
  cheer: [[523, 0, 0.2], [659, 0.11, 0.2], [784, 0.22, 0.2], [1047, 0.33, 0.6]],
};
const button = document.getElementById("sound");
let isOn = /(?:^|; )sound=on/.test(document.cookie);
let audio = null;

export function sound(tune) {
  // Notes given to a suspended context would all ring at once when it wakes.
  if (!isOn || audio?.state !== "running") return;
  for (const [frequency, delay, length] of TUNES[tune]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(VOLUME, start + 0.008);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

// Call it before an update, and what it returns after. One update makes one sound, the most telling.
export function noteSounds(table) {
  const cues = () => [...table.querySelectorAll("[data-sound]")];
  const heard = new Set(cues());
  const wasNeeded = "needsYou" in table.dataset;
  return ({ hasNews }) => {
    const cue = cues().find((element) => !heard.has(element));
    if (cue) sound(cue.dataset.sound);
    else if (!wasNeeded && "needsYou" in table.dataset) sound("turn");
    else if (hasNews) sound("move");
  };
}

// A hidden tab has no stream, but it still learns which matches wait.
let waitingCount = 0;
document.addEventListener("waiting", ({ detail: matches }) => {
  if (document.hidden && matches.length > waitingCount) sound("turn");
  waitingCount = matches.length;
});

// A browser lets a page make sound only once it has been touched.
async function wake() {
  if (isOn) await (audio ??= new AudioContext()).resume();
}

button.addEventListener("click", async () => {
  isOn = !isOn;
  document.cookie = `sound=${isOn ? "on" : "off"}; path=/; max-age=${365 * 24 * 60 * 60}; samesite=lax`;
  button.setAttribute("aria-pressed", isOn);
  await wake();
  sound("turn");
});
for (const touch of ["click", "touchend", "keydown"]) addEventListener(touch, wake);
button.setAttribute("aria-pressed", isOn);
