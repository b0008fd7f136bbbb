"""Changing the lab's name, pictures and defaults."""

from typing import Any

from accounts import numbering
from accounts.models import Lab, Role, User
from audit import chains, files


def change_lab(*, actor: User, **fields: Any) -> None:
    """`logo`, `seal` and `cma_mark` are uploaded files; an empty one keeps the old picture."""
    actor.require(Role.MANAGER)
    if "number_pattern" in fields:
        numbering.check_pattern(fields["number_pattern"])
    for name in ("logo", "seal", "cma_mark"):
        if picture := fields.pop(name, None):
            fields[name] = files.store_picture(picture)
    with chains.change(chains.LAB, actor, "lab.changed") as change:
        lab = Lab.current()
        changed = {name: value for name, value in fields.items() if getattr(lab, name) != value}
        Lab.objects.update(**changed)
        change.note(**changed)
