// A view is saved with the choices on the screen, whether or not they have been shown.
document.querySelector("#save-view")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of new FormData(document.querySelector("#choices"))) formData.set(name, value);
});
