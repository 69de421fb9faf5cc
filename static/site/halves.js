// Two players at one screen, who tap at the same time.

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PX = 30;
const PATIENCE_MS = 2000;

// A browser makes no click while another finger is down, so each touch in a half presses its button by itself.
export function followTouches(form, press) {
  const latest = new WeakMap();
  form.addEventListener(
    "touchstart",
    (event) => {
      // Each element that is touched gets an event of its own, though that may list the other's touches too.
      const button = event.target.closest("[data-half] button");
      if (!button) return;
      if (event.cancelable) event.preventDefault();
      const touch = [...event.changedTouches].find(({ target }) => target === event.target);
      const half = button.closest("[data-half]");
      const [before, now] = [latest.get(half), { x: touch.clientX, y: touch.clientY, at: event.timeStamp }];
      latest.set(half, now);
      // The second tap of a double tap may land on whatever the first one brought under the finger.
      const isRepeat =
        before && now.at - before.at < DOUBLE_TAP_MS && Math.hypot(now.x - before.x, now.y - before.y) < DOUBLE_TAP_PX;
      if (!isRepeat || button.hasAttribute("data-timed")) press(button, event.timeStamp);
    },
    { passive: false },
  );
}

let sent = Promise.resolve();

// Moves leave in the order of their taps, or a slower one could close the race while a faster one is on its way.
export function sendInTurn(send) {
  const before = sent;
  const answer = Promise.race([before, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]).then(send);
  sent = answer.catch(() => {});
  return answer;
}
