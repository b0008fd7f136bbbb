"""The grader of voice assistants."""
