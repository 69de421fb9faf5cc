// Choosing a move, then confirming it, so that a slip does not spoil a month's match.

const MARGIN = 12;
const form = document.getElementById("moves");
const table = document.getElementById("table");
const bar = document.getElementById("confirm");
let chosen = null;

// True if the move must wait. Pressing the same button again is not enough: that is what a slip does.
export function holdForConfirmation(button) {
  const { confirming } = form.dataset;
  const wanted = confirming === "always" || confirming === table.dataset.pace;
  if (!wanted || button.name !== "move" || "atOnce" in table.dataset) return false;
  if (chosen?.confirmed) {
    forget();
    return false;
  }
  forget();
  chosen = { button, move: button.value, decision: table.dataset.decision };
  button.toggleAttribute("data-chosen", true);
  sayChoice();
  bar.hidden = false;
  placeBar();
  bar.elements.yes.focus({ preventScroll: true });
  return true;
}

function sayChoice() {
  const { button } = chosen;
  const fields = [...form.querySelectorAll("[data-says]:checked")].map((field) => field.dataset.says);
  bar.querySelector("p").textContent = [button.ariaLabel ?? button.textContent, ...fields].join(", ");
}

// At the top, unless it would hide part of the board there and the bottom is clear of the choice.
function placeBar() {
  const reach = bar.offsetHeight + MARGIN;
  const hidesBoard = document.getElementById("board").getBoundingClientRect().top < reach;
  const bottomIsClear = chosen.button.getBoundingClientRect().bottom < innerHeight - reach;
  bar.classList.toggle("high", !(hidesBoard && bottomIsClear));
}

// A choice does not outlive the decision that it was for.
export function checkChoice() {
  if (!chosen) return;
  const { button, move, decision } = chosen;
  if (!button.isConnected || button.value !== move || decision !== table.dataset.decision) forget();
}

function forget() {
  chosen?.button.removeAttribute("data-chosen");
  chosen = null;
  bar.hidden = true;
}

bar.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = chosen?.button;
  if (button && event.submitter.name === "yes") {
    chosen.confirmed = true;
    form.dispatchEvent(new SubmitEvent("submit", { submitter: button, bubbles: true, cancelable: true }));
  }
  forget();
  button?.focus({ preventScroll: true });
});

form.addEventListener("change", () => chosen && sayChoice());
addEventListener("scroll", () => chosen && placeBar());
bar.addEventListener("keydown", ({ key }) => key === "Escape" && bar.elements.no.click());
