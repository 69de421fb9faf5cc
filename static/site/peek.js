// Shows a new chat line for a moment, to somebody whose chat is off the screen. It waits out a race.

const SHOWN_MS = 5000;
const table = document.getElementById("table");
const peek = document.getElementById("peek");
let unseen = null;
let timer;

// Called after each redraw, with the new line if there is one.
export function announce(line) {
  unseen = line ?? unseen;
  show();
}

function show() {
  if (!unseen?.isConnected || "racing" in table.dataset || isOnScreen(unseen)) {
    if (!("racing" in table.dataset)) unseen = null;
    clearTimeout(timer);
    timer = null;
    peek.hidden = true;
    return;
  }
  const words = unseen.querySelector("p");
  if (timer && peek.textContent === words.textContent) return;
  peek.replaceChildren(...words.cloneNode(true).childNodes);
  peek.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(dismiss, SHOWN_MS);
}

function dismiss() {
  unseen = null;
  show();
}

function isOnScreen(line) {
  const { bottom } = line.closest("#chat-scroll").getBoundingClientRect();
  return bottom > 0 && bottom <= innerHeight;
}

peek.addEventListener("click", dismiss);
new MutationObserver(show).observe(table, { attributeFilter: ["data-racing"] });
