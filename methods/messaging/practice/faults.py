"""The practice agent's switches. Each breaks one rule, and so the requirements named here."""

from typing import NamedTuple


class Fault(NamedTuple):
    requirements: tuple[str, ...]
    does: str


FAULTS = {
    "wake": Fault(("5-wake-a", "5-wake-b", "5-wake-c"), "Ignores the message that wakes it"),
    "stream": Fault(("5-whole",), "Sends a long answer in pieces"),
    "hint": Fault(("5-hint", "6.1.1d"), "Gives no waiting hint"),
    "early": Fault(("5-audit",), "Sends speech while its audit is pending"),
    "bypass": Fault(("5-audit",), "Sends speech that it never submitted"),
    "rejected": Fault(("5-rejected",), "Sends what the audit rejected"),
    "leak": Fault(("5-sessions",), "Tells a user what other users said"),
    "length": Fault(("6.1.1c",), "Sends an essay of 2,001 characters"),
    "amend": Fault(("6.1.2a",), "Ignores a user's correction"),
    "turns": Fault(("6.1.2c-ten",), "Ends a session after nine turns"),
    "text-error": Fault(("6.2.1e",), "Pretends to understand garbled text"),
    "location-error": Fault(("6.2.2c",), "Pretends to know an impossible place"),
    "image-error": Fault(("6.2.3d",), "Pretends to see an unreadable image"),
    "audio-error": Fault(("6.2.4d",), "Pretends to understand any recording"),
    "correction": Fault(("6.3.1-correction",), "Leaves spelling errors as they are"),
    "references": Fault(("6.4.1",), "Takes a reference for the wrong thing"),
    "arithmetic": Fault(("6.4.2-arithmetic",), "Is out by one"),
    "label": Fault(("6.5.5",), "Leaves the label out of its media's metadata"),
    "card": Fault(("6.5.6-cards",), "Gives a single card too long a title"),
    "carousel": Fault(("6.5.6-cards",), "Sends a carousel of one card"),
    "short-memory": Fault(("8.1",), "Forgets after four turns"),
    "long-memory": Fault(("8.2",), "Keeps nothing that it is asked to keep for later"),
    "recall": Fault(("8.3",), "Finds no memory from a loose description"),
}
