"""People, roles, tokens, the lab and its signing keys."""
