"""A plan's pass marks and, for a spoken one, its noise scenes."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import orjson
from django import forms
from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from audit.plain_rows import as_json
from common.errors import Refusal
from evaluations.freezing import Pick, PlanForm
from evaluations.models import CaseVersion
from evaluations.outline import CaseOutline, PlanOutline
from evaluations.packs.noises import NOISES, QUIET, RATIOS, SCENES, Scene
from evaluations.packs.schema import Conventions
from methods.voice.rules.schema import IDLE, NOISE, SPEAKER
from web.tags import say, semicolons

# About a month of speaking.
MOST_SPOKEN = 100_000
_MARKS = {
    "completion_at_least": _("Pass mark for completion (%)"),
    "intent_at_least": _("Pass mark for intents (%)"),
}


class VoicePlanForm(PlanForm):
    # A team's set grows from one build to the next.
    keeps_attempted = False

    def __init__(self, commission: Any, **options: Any) -> None:
        super().__init__(commission, **options)
        for name, label in _MARKS.items():
            self.fields[name] = forms.DecimalField(
                label=label,
                min_value=0,
                max_value=100,
                decimal_places=2,
                required=False,
                initial=_percent(getattr(self.earlier, name)),
                help_text=_("Of the rolled-up rate. It cannot change once there is a run."),
                # A mark is not fitted to results that are already known.
                disabled=commission.runs.exists(),
            )
        if self.voice_fields:
            self._add_scenes()

    def _add_scenes(self) -> None:
        scenes = [Scene.named(label) for label in _scenes(self.planned)]
        noisy = [scene.snr for scene in scenes if scene.noise != QUIET]
        ticks: dict[str, Any] = {"required": False, "widget": forms.CheckboxSelectMultiple}
        self.fields["noises"] = forms.MultipleChoiceField(
            label=_("Noise scenes"),
            choices=[(noise, say(name)) for noise, name in NOISES.items()],
            initial=[scene.noise for scene in scenes] or [QUIET],
            help_text=_("With speakers, each says every case in each scene, and nothing is typed."),
            **ticks,
        )
        self.fields["ratios"] = forms.TypedMultipleChoiceField(
            label=_("Signal-to-noise ratios"),
            choices=[(ratio, f"{ratio} dB") for ratio in RATIOS],
            coerce=int,
            initial=noisy or [10],
            **ticks,
        )
        self.fields["watch_minutes"] = forms.IntegerField(
            label=_("Minutes of watching for false wake-ups"),
            min_value=0,
            max_value=1440,
            required=False,
            initial=_minutes(self.planned),
            help_text=_("For each speaker and scene. Empty leaves them unmeasured."),
        )

    def conventions(self) -> Conventions:
        chosen = self.cleaned_data
        marks = {name: chosen[name] / 100 for name in _MARKS if chosen[name] is not None}
        return self.earlier.model_copy(update=marks)

    def picks(self) -> Iterable[Pick]:
        versions = _without_content(self.library())
        if not (speakers := self.speakers()):
            return map(Pick, versions)
        chosen = self.cleaned_data
        noises = chosen["noises"] or [QUIET]
        if set(noises) != {QUIET} and not chosen["ratios"]:
            raise Refusal(_("Choose a signal-to-noise ratio for the noise."))
        offered = (Scene(noise, snr) for noise in noises for snr in chosen["ratios"] or [0])
        scenes = list(dict.fromkeys(map(str, offered)))
        if len(versions) * len(speakers) * len(scenes) > MOST_SPOKEN:
            message = _("A plan speaks at most %d cases. Choose fewer cases, speakers or scenes.")
            raise Refusal(message % MOST_SPOKEN)
        # Spread over the cases, so that the speech without the wake word is as varied as they are.
        seconds = (chosen["watch_minutes"] or 0) * 60 / max(len(versions), 1)
        idle = {IDLE: f"{seconds:.3f}"} if seconds else {}
        return [
            Pick(
                version,
                variant=f"{speaker.name[:80]} · {scene}",
                labels={SPEAKER: speaker.name, NOISE: scene, **idle},
            )
            for scene in scenes
            for speaker in speakers
            for version in versions
        ]

    @classmethod
    def facts(cls, standard: Any, outline: PlanOutline) -> list[tuple[object, object]]:
        marks = outline.conventions
        rows: list[tuple[object, object]] = [
            (label, _percent(getattr(marks, name))) for name, label in _MARKS.items()
        ]
        if scenes := _scenes(outline.cases):
            rows.append((_("Noise scenes"), semicolons(say(SCENES[scene]) for scene in scenes)))
        if minutes := _minutes(outline.cases):
            rows.append((_("Minutes of watching for false wake-ups"), minutes))
        return rows


def _without_content(versions: QuerySet[CaseVersion]) -> list[CaseVersion]:
    """As `only` gives them, but Django's JSON parser would take a tenth of freezing's time."""
    rows, names = versions.values_list("id", as_json("facts"), "digest"), ("id", "facts", "digest")
    return [
        CaseVersion.from_db(DEFAULT_DB_ALIAS, names, (id, orjson.loads(facts), digest))
        for id, facts, digest in rows
    ]


def _scenes(cases: list[CaseOutline]) -> list[str]:
    return [*dict.fromkeys(case.labels[NOISE] for case in cases if NOISE in case.labels)]


def _minutes(cases: list[CaseOutline]) -> int | None:
    """For each speaker and scene."""
    seconds = sum(float(case.labels.get(IDLE, 0)) for case in cases)
    return round(seconds / 60 / len({case.variant for case in cases})) if seconds else None


def _percent(share: Decimal) -> str:
    return f"{(share * 100).normalize():f}"
