"use strict";

// The bench's clock. A stop is timed here, so that a slow or absent server cannot lengthen it.
document.querySelectorAll(".timer[data-elapsed]").forEach((timer) => {
  const loaded = performance.now();
  const { elapsed, limit, running } = timer.dataset;
  // Stored, so that the reading outlives a reload while the server is away.
  const key = `stopped-${running}`;
  const read = () => {
    if (running === undefined) return Number(elapsed);
    return Number(sessionStorage.getItem(key) ?? Number(elapsed) + (performance.now() - loaded) / 1000);
  };
  const show = () => {
    const whole = Math.floor(read());
    timer.querySelector("b").textContent = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
    timer.classList.toggle("late", read() > Number(limit));
  };
  show();
  setInterval(show, 200);

  const form = document.querySelector("form[data-stops-clock]");
  form?.addEventListener("submit", ({ submitter }) => {
    if (!submitter?.matches("[data-keeps-clock]")) sessionStorage.setItem(key, read().toFixed(3));
  });
  form?.addEventListener("formdata", ({ formData }) => formData.set("seconds", read().toFixed(3)));
});
