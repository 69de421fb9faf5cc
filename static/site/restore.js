// Shows how much of a backup has been sent, and refuses one that is too large before sending any of it.

const form = document.getElementById("restore");
const [problem, sending, bar, button] = ["[role=alert]", ".progress", "progress", "button"].map((part) => form.querySelector(part));

function show(sentence) {
  problem.textContent = sentence;
  problem.hidden = !sentence;
  button.disabled = !sentence;
  sending.hidden = Boolean(sentence);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (form.elements.backup.files[0].size > Number(form.dataset.largest)) return show(form.dataset.tooLarge);
  show("");
  // Unlike fetch, this tells of an upload's progress.
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.onerror = () => show(form.dataset.cutOff);
  request.onload = () => {
    if (request.status === 200) location.assign(form.action);
    else show(request.response?.querySelector("[role=alert]")?.textContent || form.dataset.cutOff);
  };
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(new FormData(form));
});
