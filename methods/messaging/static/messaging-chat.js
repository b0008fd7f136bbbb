// The user and the audit stay as they were chosen; what was sent is cleared.
document.addEventListener("said", () => {
  for (const name of ["text", "file", "location"]) {
    document.querySelector(`#composer [name=${name}]`).value = "";
  }
  document.querySelector("#id_text").focus();
});
