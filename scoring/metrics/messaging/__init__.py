"""The automatic checks of 5G messaging agents: pure functions of a case and its transcript."""
