"""Slicing and comparing results, root causes and the issue board, for every method."""
