"""The pages of the code-assistant method."""
