"""The programs that run in a process of their own. They use the standard library alone."""
