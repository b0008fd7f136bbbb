// The profile maker. A capture is replaced by htmx, so its events are handled from outside it.
const capture = document.getElementById("capture");
const fields = document.getElementById("maker").elements;
const listed = () => [...capture.querySelectorAll("button[data-element]")];

function pick(index) {
  const element = listed()[index].dataset;
  const part = fields.picking.value;
  fields[`${part}_by`].value = element.by;
  fields[part].value = element.value;
  if (part === "input" && element.package) fields.package.value = element.package;
  const parts = [...fields.picking].map((radio) => radio.value);
  fields.picking.value = parts[parts.indexOf(part) + 1] ?? part;
  markPicks();
}

function markPicks() {
  const parts = [...(fields.picking ?? [])].map((radio) => radio.value);
  for (const button of listed()) {
    const { by, value, element } = button.dataset;
    const picked = parts.some((part) => fields[`${part}_by`].value === by && fields[part].value === value);
    button.setAttribute("aria-pressed", picked);
    capture.querySelector(`rect[data-element="${element}"]`).classList.toggle("picked", picked);
  }
}

function highlight(event) {
  const index = event.target.closest("[data-element]")?.dataset.element;
  capture.querySelectorAll(".pointed").forEach((shape) => shape.classList.remove("pointed"));
  capture.querySelectorAll(`[data-element="${index}"]`).forEach((shape) => shape.classList.add("pointed"));
}

capture.addEventListener("click", (event) => {
  const shape = event.target.closest("[data-element]");
  // A double click would give the next part the same element.
  if (shape && event.detail < 2) pick(shape.dataset.element);
});

capture.addEventListener("keydown", (event) => {
  if (!event.target.matches("button[data-element]")) return;
  const buttons = listed();
  const here = buttons.indexOf(event.target);
  const next = buttons[{ ArrowDown: here + 1, ArrowUp: here - 1, Home: 0, End: buttons.length - 1 }[event.key]];
  if (!next) return;
  event.preventDefault();
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});

document.querySelectorAll("[data-role]").forEach((button) => button.addEventListener("click", () => {
  const app = capture.querySelector("[data-app]")?.dataset.app;
  if (app) fields[button.dataset.role].value = app;
  else document.getElementById("ask").focus();
}));

capture.addEventListener("mouseover", highlight);
capture.addEventListener("focusin", highlight);
capture.addEventListener("htmx:afterSettle", markPicks);
document.getElementById("maker").addEventListener("change", markPicks);
markPicks();
