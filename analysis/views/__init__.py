"""The pages of analysis and of the issue board."""
