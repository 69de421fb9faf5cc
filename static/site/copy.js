// Buttons that copy a field, or hand it to the device's share sheet.

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copy) return;
  const field = document.getElementById(target.dataset.copy);
  if ("share" in target.dataset && navigator.share) {
    // Closing the sheet is no error.
    await navigator.share({ text: field.value }).catch(() => {});
    return;
  }
  field.select();
  // Plain HTTP on a home network has no navigator.clipboard.
  if (!document.execCommand("copy")) await navigator.clipboard.writeText(field.value);
  target.textContent = target.dataset.copied;
});
