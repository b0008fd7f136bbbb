"""A case that is planned several times is told apart wherever its attempts are named."""

from django.urls import reverse

from evaluations import commissions
from scoring import runs
from tests.lab import SmallLab
from tests.methods.robots.site_lab import imported, on_site
from tests.routes import visitor


def test_other_builds_carried_results_and_the_timeline_name_the_variant(db):
    lab = SmallLab("ydt-6770")
    job = on_site(lab, tasks=["IND-03"])
    imported(lab, job, "IND-03,baseline,1,completed,5,0,9,\nIND-03,colour,1,failed,5,0,,")
    runs.start_run(actor=lab.tester, commission=job, sample=job.samples.get(), build="2.0")
    tried = set(map(str, job.items.filter(attempts__isnull=False).values_list("id", flat=True)))
    names = {case.item: case.name for case in lab.cases(job) if case.item in tried}
    carried, left = sorted(names, key=names.get)
    runs.carry_over(actor=lab.reviewer, commission=job, items=[carried], reason="Same policy")
    commissions.end_early(actor=lab.manager, commission=job, reason="Withdrawn")

    printed = str(lab.issued(job).content["en"]).partition("Attempts on other builds")[2]
    other_builds, _heading, carried_table = printed.partition("Results carried over")
    assert names[carried] in carried_table
    assert names[left] in other_builds
    assert names[carried] in visitor(lab.tester).get(reverse("timeline", args=[job.id])).text
