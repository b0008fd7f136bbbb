"use strict";

// Bench shortcuts. Physical key codes keep working under a Chinese input method.
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=file])");
  if (event.key === "Escape" && typing) event.target.blur();
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code === "Space" && event.target.matches("button, input, summary")) return;
  const control = document.querySelector(`[data-key="${event.code.replace("Numpad", "Digit")}"]`);
  if (!control) return;
  event.preventDefault();
  if (!event.repeat) control.click();
});

// A double click's second half may land on the next page's button.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
}, true);

document.addEventListener("click", ({ target }) => {
  const name = target.dataset?.ticks;
  if (name) target.form.querySelectorAll(`[name="${name}"]`).forEach((box) => { box.checked = true; });
});

// A plan with unsaved ticks would be frozen without them.
document.addEventListener("change", (event) => {
  const blocked = event.target.form?.dataset.unsaved;
  if (blocked && event.target.type === "checkbox") document.querySelector(blocked).disabled = true;
});

// Behind a proxy, a server that is away is a 502.
const away = document.getElementById("away");
document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status) away.hidden = xhr.status < 500;
});
document.addEventListener("htmx:sendError", () => { away.hidden = false; });

// The bench stays on its page until the server has the form, so no note or photo is lost with it.
let sending;
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches(".controls form[method=post]") || form.answered) return;
  event.preventDefault();
  sending?.abort();
  const { signal } = (sending = new AbortController());
  form.ariaBusy = "true";
  const detail = { submitter, body: new FormData(form, submitter) };
  document.dispatchEvent(new CustomEvent("sending", { detail }));
  await detail.ready;
  const response = await fetch(submitter?.getAttribute("formaction") ?? form.action, {
    method: "POST",
    body: detail.body,
    headers: { "GradeLab-Receipt": "1" },
    signal,
  }).catch(() => null);
  if (signal.aborted) return;
  form.ariaBusy = "false";
  away.hidden = response !== null && response.status < 500;
  if (!away.hidden) {
    // A stop keeps its time and acts once, so it is safe to send until it arrives.
    const stops = form.matches("[data-stops-clock]") && !submitter?.matches("[data-keeps-clock]");
    if (stops) setTimeout(() => signal.aborted || form.requestSubmit(submitter), 2000);
    return;
  }
  if (response.status === 204) return location.assign(response.headers.get("Location"));
  // Nothing was recorded, and the answer is a page that says why. Let the browser fetch it.
  form.answered = true;
  form.requestSubmit(submitter);
  form.answered = false;
});

function drawChart(element) {
  const { data, layout } = JSON.parse(element.querySelector("script").textContent);
  const shared = {
    height: 250,
    margin: { l: 10, r: 10, t: 10, b: 10 },
    font: { family: getComputedStyle(document.body).fontFamily, size: 12 },
    legend: { orientation: "h", y: 1.02, yanchor: "bottom", traceorder: "normal" },
    dragmode: false,
    template: { layout: { xaxis: { automargin: true }, yaxis: { automargin: true } } },
  };
  Plotly.newPlot(element, data, { ...shared, ...layout }, { displayModeBar: false, responsive: true });
}

document.querySelectorAll(".chart").forEach(drawChart);

// Figures that a worker is computing replace those on the page once, when they are newer.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asOf = detail.target.querySelector("#deriving")?.dataset.asOf;
  if (asOf !== undefined && detail.serverResponse.includes(`data-as-of="${asOf}"`)) detail.shouldSwap = false;
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "derived") target.querySelectorAll(".chart").forEach(drawChart);
});
document.querySelector("[data-focus] :is(input:not([type=hidden]), select, textarea):enabled")?.focus({ preventScroll: true });
