// Opens the rules beside the table, and keeps the focus when the coach is dismissed.

const sheet = document.getElementById("rules");
const text = document.getElementById("rules-text");
const roomBeside = matchMedia("(min-width: 62rem)");

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-rules]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (sheet.open) return sheet.close();
  // With room for both, the match can be played while the rules are open.
  if (roomBeside.matches) sheet.show();
  else sheet.showModal();
  if (text.hasChildNodes()) return;
  await htmx.ajax("GET", link.href, { source: text, target: text }).catch(() => null);
  if (!text.hasChildNodes()) location.assign(link.href);
});

// Only a modal dialog closes by itself on Escape, and a click on its backdrop counts as one on it.
addEventListener("keydown", ({ key }) => key === "Escape" && sheet.close());
sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());

document.getElementById("coaching")?.addEventListener("submit", () => {
  document.querySelector("a[data-rules]").focus({ preventScroll: true });
});
