// Rating without waiting: cases are fetched ahead, and ratings are sent behind.

const page = document.querySelector("#rating");
const form = page.querySelector("form");
const cases = page.querySelector("#cases").children;
const marks = [...form.querySelectorAll(".mark")];
const failure = page.querySelector("#failure");
// The page begins with the last cases rated before it was loaded, so that ← leads back to them.
const rated = new Map(Object.entries(JSON.parse(page.querySelector("#earlier").textContent)));
const total = Number(page.dataset.left) + rated.size;
const unsaved = new Map();
let place = rated.size;
let fetching = false;
let sending = false;
let exhausted = cases.length === rated.size;

function show() {
  const given = rated.get(cases[place]?.dataset.attempt);
  for (const near of [place - 1, place, place + 1]) if (cases[near]) cases[near].hidden = near !== place;
  for (const mark of marks) mark.ariaPressed = given?.[mark.dataset.score] ?? true;
  for (const button of form.querySelectorAll("button:not([data-act=back])")) button.disabled = !cases[place];
  page.querySelector("#finished").hidden = !(exhausted && !cases[place]);
  page.querySelector("#left").textContent = total - rated.size;
  if (cases.length - place < 20) fetchMore();
}

async function fetchMore() {
  if (fetching || exhausted) return;
  fetching = true;
  const known = cases.length;
  try {
    const answer = await fetch(`?after=${cases[known - 1].dataset.attempt}`, { redirect: "error" });
    if (!answer.ok) throw new Error(answer.status);
    page.querySelector("#cases").insertAdjacentHTML("beforeend", await answer.text());
    exhausted = cases.length === known;
    fetching = false;
    if (place >= known) show();
  } catch {
    setTimeout(() => { fetching = false; fetchMore(); }, 2000);
  }
}

async function send() {
  page.querySelector("#unsaved").textContent = unsaved.size;
  if (sending || !unsaved.size) return;
  sending = true;
  const batch = [...unsaved].slice(0, 200);
  const body = new FormData(form);
  body.set("ratings", JSON.stringify(Object.fromEntries(batch)));
  // Signing in again changes the token.
  body.set("csrfmiddlewaretoken", document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "");
  const { offline, signedOut } = failure.dataset;
  let answer;
  let wait = 0;
  try {
    answer = await fetch(form.action, { method: "POST", body, redirect: "manual" });
    const { error } = await answer.json();
    // A refusal is final, and stays on the page.
    for (const [attempt, rating] of batch) if (unsaved.get(attempt) === rating) unsaved.delete(attempt);
    if (error || [offline, signedOut].includes(failure.textContent)) failure.textContent = error ?? "";
  } catch {
    failure.textContent = answer?.type === "opaqueredirect" || answer?.status === 403 ? signedOut : offline;
    wait = 2000;
  }
  failure.hidden = !failure.textContent;
  setTimeout(() => { sending = false; send(); }, wait);
}

function record() {
  const rating = Object.fromEntries(marks.map((mark) => [mark.dataset.score, mark.ariaPressed === "true"]));
  for (const kept of [rated, unsaved]) kept.set(cases[place].dataset.attempt, rating);
  place += 1;
  show();
  send();
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // A double click's second half would rate the next case unseen.
  if (!button || (event.detail > 1 && button.dataset.act)) return;
  // Otherwise Space would press this button again.
  button.blur();
  if (button.dataset.score) button.ariaPressed = button.ariaPressed !== "true";
  if (button.dataset.act === "fail") for (const mark of marks) mark.ariaPressed = false;
  if (["fail", "record"].includes(button.dataset.act)) record();
  if (button.dataset.act === "back" && place > 0) { place -= 1; show(); }
});

window.addEventListener("beforeunload", (event) => { if (unsaved.size) event.preventDefault(); });
show();
