"""In-car voice assistants."""
