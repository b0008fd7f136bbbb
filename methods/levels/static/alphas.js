// 1 or 0 answers the sample in view and goes on. Physical key codes work under any input method.

const form = document.querySelector("#alphas");
const samples = [...form.querySelectorAll(".sample")];
const answered = () => form.querySelectorAll(":checked").length;
let place = 0;
let saving = false;

const go = (to) => {
  place = Math.max(0, Math.min(to, samples.length - 1));
  samples.forEach((sample, n) => sample.classList.toggle("current", n === place));
  samples[place].focus({ preventScroll: true });
  samples[place].scrollIntoView({ block: "start" });
};
const count = () => { form.querySelector("#answered").textContent = answered(); };

if (samples.length) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.target.matches("textarea, select, input:not([type=radio])")) return;
    const code = event.code.replace(/^Numpad(?=\d)/, "Digit").replace("Numpad", "");
    const step = { ArrowLeft: -1, ArrowRight: 1, Digit0: 1, Digit1: 1 }[code];
    if (code === "Enter" && !event.target.matches("a, button")) form.requestSubmit();
    else if (!step) return;
    event.preventDefault();
    if (code.startsWith("Digit")) samples[place].querySelector(`[value="${code.at(-1)}"]`).click();
    if (step) go(place + step);
  });
  form.addEventListener("change", ({ target }) => {
    place = samples.indexOf(target.closest(".sample"));
    count();
  });
  form.addEventListener("submit", () => { saving = true; });
  window.addEventListener("beforeunload", (event) => { if (answered() && !saving) event.preventDefault(); });
  samples[0].classList.add("current");
  count();
}
