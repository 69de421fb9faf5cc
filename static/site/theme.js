// The switch between light and dark. A cookie holds the choice, so that the next page is right from its
// first paint. Switching back to what the device asks for follows the device again.

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const root = document.documentElement;
const button = document.getElementById("theme");
const device = matchMedia("(prefers-color-scheme: dark)");

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : device.matches);

function draw() {
  button.setAttribute("aria-pressed", isDark());
  document.querySelector("meta[name=theme-color]").content = getComputedStyle(document.body).backgroundColor;
}

button.addEventListener("click", () => {
  const dark = !isDark();
  const theme = dark === device.matches ? "" : dark ? "dark" : "light";
  root.dataset.theme = theme;
  document.cookie = `theme=${theme}; path=/; max-age=${theme ? YEAR_SECONDS : 0}; samesite=lax`;
  draw();
});

device.addEventListener("change", draw);
draw();
