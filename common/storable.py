"""A device's text, made fit to store."""


def storable(said: str, most: int = 20_000) -> str:
    """A device may send what no database keeps: NUL, or half of a surrogate pair."""
    return said.replace("\0", "\ufffd").encode(errors="replace").decode()[:most]


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
