"""An example method: questions with one right answer. docs/methods.md walks through it."""
