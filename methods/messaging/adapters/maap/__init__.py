"""The operator's side of 5G messaging (MaaP): messages, and the three dialects that carry them."""
