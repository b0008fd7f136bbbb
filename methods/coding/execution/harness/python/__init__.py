"""Python's harness. It starts once for each answer, so it imports little and only when needed."""
