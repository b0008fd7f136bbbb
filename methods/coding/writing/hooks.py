from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import Refusal
from evaluations.writing.hooks import Fields, Way, Writing
from evaluations.writing.models import Batch
from methods.coding.rules.replies import read
from methods.coding.rules.schema import CodingCase, CodingStandard
from methods.coding.services import checks
from methods.coding.writing import documents, forms, keywords, rewriting, writer
from methods.coding.writing.sheet import LABELS

_ASKED = ("system", "prompt", "stub", "setup")
_SHOWN = ("system", "prompt", "stub", "reference", "tests", "setup", "json_schema")


def _lacking(fields: Fields) -> str:
    return "" if fields.get("reference", "").strip() else _("It has no reference answer yet.")


def _check(standard: CodingStandard, case: CodingCase) -> None:
    checks.require_possible(standard, case)
    checks.require_sound(case)
    checked = checks.check(standard, case, read(case.reference))
    if not all(checked.value["passed"].values()):
        detail = checked.details.get("detail", "")
        raise Refusal(_("Its reference answer fails the case's own checks. %s") % detail)


WRITING = Writing(
    ways={
        Batch.Way.KEYWORDS: Way(forms.KeywordsForm, keywords.pieces),
        Batch.Way.DOCUMENT: Way(forms.CodingDocumentForm, documents.pieces),
        Batch.Way.REWRITE: Way(forms.CodingRewriteForm, rewriting.pieces),
    },
    question=lambda fields: {name: fields.get(name, "").strip() for name in _ASKED},
    shown=lambda fields: [(LABELS[name], fields[name]) for name in _SHOWN if fields.get(name)],
    draft_form=forms.DraftForm,
    lacking=_lacking,
    check=_check,
    check_note=gettext_lazy("The reference answer is then run against the case's checks."),
    asking=writer.asking,
)
