"""A client's own endpoints and runs, and the manager's switch for them."""
