"""A later reason for sending a report back overwrote its reviewer's comment.

The audit trail has both, with their authors.
"""

from typing import Any

from django.db import migrations


def separate(apps: Any, _editor: Any) -> None:
    entries = apps.get_model("accounts", "Entry").objects.order_by("seq")
    actions = ("report.reviewed", "report.declined", "finding.decided")
    for report in apps.get_model("reports", "Report").objects.filter(state="sent-back"):
        last, report.comment = report.comment, ""
        for entry in entries.filter(chain=str(report.commission_id), action__in=actions):
            if entry.details.get("report") != str(report.id):
                continue
            if entry.action == "report.reviewed":
                report.comment = entry.details["reason"]
            else:
                report.returned_by_id, report.returned = entry.actor_id, entry.time
                report.return_reason = last
        report.save()


class Migration(migrations.Migration):
    dependencies = [("reports", "0002_returned_and_review"), ("accounts", "0001_initial")]
    operations = [migrations.RunPython(separate, migrations.RunPython.noop)]
