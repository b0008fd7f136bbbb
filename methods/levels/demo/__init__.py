"""The demo's phones."""
