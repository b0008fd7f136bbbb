"""Everything that a report and a certificate print, as plain data in each language."""

import secrets
from typing import Any

import orjson
from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Lab
from common import canonical
from reports.content import background, front, judging, panel, set_aside, voices
from reports.content.blocks import Subject, bounded, section
from reports.models import Certificate, IssuedReport, Report
from scoring.graders.grade import Grade
from scoring.history import Evaluation


def compose(
    report: Report,
    evaluation: Evaluation,
    grade: Grade,
    issue: IssuedReport | None = None,
    certificate: Certificate | None = None,
) -> dict[str, Any]:
    """Language to kind of document to content. Without an `issue` it is a draft."""
    subject = Subject(Lab.current(), report, evaluation, grade, issue, certificate)
    printing, composed = evaluation.method.reporting.sections(subject), {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language), timezone.override(subject.lab.time_zone):
            photos, pictures = front.photos(subject)
            sections = [
                section(_("Results at a glance"), *printing.charts()),
                front.particulars(printing),
                photos,
                *background.sections(subject, printing.unplanned()),
                *printing.results(),
                *panel.sections(subject),
                set_aside.listing(subject),
                *printing.plan(),
                voices.listing(subject),
                judging.listing(subject),
                *printing.annexes(),
            ]
            printed = front.report(printing)
            printed["sections"] = [
                section(s["title"], *bounded(s["blocks"])) for s in sections if s["blocks"]
            ]
            printed["pictures"] |= pictures
            documents = {"report" if issue else "draft": printed}
            if certificate:
                documents["certificate"] = front.certificate(printing, certificate)
            composed[language] = canonical.plain(documents)
    return composed


def number_to_come() -> str:
    """A placeholder that no text holds. Numbers are taken after composing, under a lock."""
    return secrets.token_hex(16)


def completed(
    composed: dict[str, Any],
    numbers: dict[str, str],
    issue: IssuedReport,
    certificate: Certificate | None,
) -> dict[str, Any]:
    """With the `numbers` in their placeholders' stead, and the proof of the sealed manifest."""
    text = orjson.dumps(composed)
    for placeholder, number in numbers.items():
        text = text.replace(placeholder.encode(), orjson.dumps(number)[1:-1])
    numbered = orjson.loads(text)
    for language, documents in numbered.items():
        with translation.override(language):
            for kind, document in documents.items():
                own = certificate if kind == "certificate" else None
                document["proof"] = canonical.plain(front.proof(issue, own))
    return numbered
