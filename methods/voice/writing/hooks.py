from django.utils.translation import gettext as _

from evaluations.writing.hooks import Fields, Way, Writing
from evaluations.writing.models import Batch
from methods.voice.labels import slots
from methods.voice.rules.checks import fold
from methods.voice.writing import documents, forms, keywords, rewording
from web.pages import Words


def _shown(fields: Fields) -> list[tuple[Words, str]]:
    earlier = (
        (
            _("Turn {}").format(each["turn"]),
            f"{', '.join(each.get('intents', ()))} {slots(each.get('slots') or {})}".strip(),
        )
        for each in fields.get("earlier", ())
    )
    parts = [
        (_("What to say"), "\n".join(fields["turns"])),
        *earlier,
        (_("Expected intent"), ", ".join(fields.get("intents", ()))),
        (_("Expected slots"), slots(fields.get("slots") or {})),
        (_("Expected action"), fields.get("action", "")),
        (_("The reply must hold"), ", ".join(fields.get("contains", ()))),
        (_("Reference answers"), "\n".join(fields.get("answers", ()))),
    ]
    return [(label, text) for label, text in parts if text]


def _lacking(fields: Fields) -> str:
    return "" if fields.get("intents") else _("It has no expected intent yet.")


WRITING = Writing(
    ways={
        Batch.Way.KEYWORDS: Way(forms.KeywordsForm, keywords.pieces),
        Batch.Way.DOCUMENT: Way(forms.VoiceDocumentForm, documents.pieces),
        Batch.Way.REWRITE: Way(forms.RewordingForm, rewording.pieces),
    },
    question=lambda fields: {"turns": list(map(fold, fields["turns"]))},
    shown=_shown,
    draft_form=forms.DraftForm,
    lacking=_lacking,
)
