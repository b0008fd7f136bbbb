const reference = document.getElementById("reference");
SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  // By default the schema's address is sent to a validator on the internet.
  validatorUrl: null,
  // A link inside an operation's button confuses screen readers.
  plugins: [() => ({ components: { DeepLink: ({ text }) => text } })],
});
