"""A finding and saved views for each of the demo's commissions whose last build got worse."""

from django.utils import translation

from analysis import board, saved
from analysis.summary import Summary, since_previous
from evaluations.models import Commission
from labsite.demo.cast import Cast
from scoring.history import Evaluation


def tell(cast: Cast) -> None:
    """After the other stories."""
    for commission in Commission.objects.all():
        evaluation = Evaluation.of(commission)
        with translation.override("zh-hans"):
            summary = since_previous(evaluation)
            if summary and summary.comparison.fell:
                _raise(cast, summary)
                rows, *_others, columns = evaluation.standard.dimensions()
                for name, choices in {
                    "各版本趋势 Trend over builds": {"chart": "series"},
                    "热力图 Heat map": {"chart": "heat", "rows": rows, "columns": columns},
                }.items():
                    saved.save(actor=cast.client, commission=commission, name=name, choices=choices)


def _raise(cast: Cast, summary: Summary) -> None:
    cases, title = [pair.case for pair in summary.comparison.fell], "新增不通过 Newly failing"
    if summary.causes:
        cause = summary.causes[0]
        cases = list(summary.comparison.after.dimensions.within(cases, cause.cause.where))
        title = f"{title} · {cause.name}"
    board.raise_defect(
        actor=cast.tester,
        run=summary.comparison.after.run,
        items=[case.item for case in cases],
        title=title,
        owner=cast.client,
    )
