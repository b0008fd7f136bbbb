"""What a lab sets for a policy when it registers it as a device."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from common.errors import gettext as _
from evaluations.packs.parts import Part


class Options(Part):
    images: bool = True
    detections: bool = False
    video: bool = True
    language: Literal["en", "zh"] = "en"
    image_size: Annotated[int, Field(ge=64, le=640, multiple_of=2)] = 224
    actions_per_query: Annotated[int, Field(ge=1, le=100)] = 5
    answer_seconds: Annotated[float, Field(ge=0.05, le=300)] = 10

    @model_validator(mode="after")
    def _shows_the_scene(self) -> Self:
        if not (self.images or self.detections):
            raise ValueError(_("Send images, detections or both, or the policy sees nothing."))
        return self
