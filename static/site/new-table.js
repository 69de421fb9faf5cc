// By correspondence the short match is the default, unless the host has chosen for themselves.

const form = document.getElementById("terms");
const chosen = new Set();

form.addEventListener(
  "change",
  ({ target }) => {
    chosen.add(target.name);
    if (target.name !== "pace") return;
    for (const [name, place] of Object.entries(JSON.parse(form.dataset.shorter))) {
      if (!chosen.has(name)) form.elements[name].value = target.value === "correspondence" ? place : 0;
    }
  },
  // Before htmx asks how long such a match takes.
  { capture: true },
);

// Otherwise the length of an earlier choice would stay, as if it were this one's.
form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 429) Object.assign(detail, { shouldSwap: true, isError: false });
});

// A choice that is made for each seat shows only the seats that the table will have.
function showSeats() {
  for (const row of form.querySelectorAll(".by-seat")) {
    [...row.children].forEach((seat, place) => (seat.hidden = place >= Number(form.elements.seats.value)));
  }
}

form.addEventListener("change", showSeats);
addEventListener("pageshow", showSeats);
