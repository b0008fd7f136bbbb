"""A rig's options: the names of its topics, and how long it may be silent."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from common.errors import gettext as _
from evaluations.packs.parts import Part

Topic = Annotated[str, StringConstraints(pattern=r"^(/[A-Za-z_][A-Za-z0-9_]*)+$", max_length=200)]


class Topics(Part):
    start: Topic = "/gradelab/start"
    stop: Topic = "/gradelab/stop"
    alive: Topic | Literal[""] = "/gradelab/alive"
    status: Topic = "/gradelab/status"
    intervention: Topic = "/gradelab/intervention"
    # Empty for a rig that does not measure its power.
    power: Topic | Literal[""] = "/gradelab/power"
    power_type: Annotated[str, StringConstraints(pattern=r"^\w+(/\w+){1,2}$")] = "std_msgs/Float32"
    # Watts, or two fields to multiply: `voltage*current`.
    power_field: Annotated[str, StringConstraints(pattern=r"^\w+(\*\w+)?$")] = "data"
    silence_seconds: Annotated[Decimal, Field(ge=Decimal("0.2"), le=10)] = Decimal(3)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        # A stop, or a sign of life, that arrived on the start topic would set the robot moving.
        names = [self.start, self.stop, self.alive, self.status, self.intervention, self.power]
        if any(name and names.count(name) > 1 for name in names):
            raise ValueError(_("Give each topic a name of its own."))
        return self
