// A form offers only the clocks that suit its pace. They are taken out, since Safari hides no option.

const select = document.querySelector("select[name=clock]");
const groups = [...select.querySelectorAll("optgroup")];
const chosenAt = {};

function offer() {
  const pace = select.form.elements.pace.value;
  const chosen = select.value;
  const suits = select.selectedOptions[0]?.parentElement.dataset.suits;
  if (suits) chosenAt[suits] = chosen;
  for (const group of groups) {
    if (group.dataset.suits === pace) select.append(group);
    else group.remove();
  }
  select.value = suits && suits !== pace ? (chosenAt[pace] ?? "") : chosen;
}

// This comes before htmx asks how long such a match takes.
select.form.addEventListener("change", ({ target }) => target.name === "pace" && offer(), { capture: true });
// On the way back to the page, the browser has put back the choices by then.
addEventListener("pageshow", offer);
