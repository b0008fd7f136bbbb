"""5G messaging agents (T/CAICI 126)."""
