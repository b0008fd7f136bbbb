"""RoES: how near code is to a reference, by ROUGE-L recall and edit similarity, from 0 to 5."""

from methods.coding.rules.roes.comparison import (
    Roes,
    Stretch,
    check_reference,
    difference,
    roes,
    scorer,
)

__all__ = ["Roes", "Stretch", "check_reference", "difference", "roes", "scorer"]
