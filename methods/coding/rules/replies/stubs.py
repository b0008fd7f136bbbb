"""The whole program that a completion makes. Both versions of RoES rest on this."""

from methods.coding.rules.languages import LANGUAGES


def program(code: str, language: str, *, stub: str = "", entry_point: str = "") -> str:
    """Joins a stub, such as HumanEval's signature, with the code that completes or repeats it."""
    if not stub.strip() or language not in LANGUAGES:
        return code
    return LANGUAGES[language].completed(stub.rstrip("\n") + "\n", code, entry_point)
