"""The shipped standard, and small sheets and forms made from it."""

import csv
import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve, reverse

from evaluations import packs
from jobs import operations
from methods.levels import case_fields

NAME = "gbz-177.3"
STANDARD = packs.load_standard(NAME)
SHIPPED = packs.load_cases(NAME)
ROW = {
    "key": "LAB-1",
    "side": "device-cloud",
    "level": "1",
    "requirements": "5.3.1.1.1 5.3.1.2.1",
    "title_en": "Asking for the time",
    "preconditions_en": "Online.",
    "instructions_en": "Ask what time it is.",
    "expected_en": "It tells the time.",
}


def sheet(*rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: None for row in rows for name in row}))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def upload(client, url, content, name="cases.csv", **fields):
    """Upload a table and confirm its preview. Returns the last page: a worker's is the preview."""
    page = client.post(url, {"file": SimpleUploadedFile(name, content), **fields})
    if "Location" in page and (waiting := resolve(page["Location"])).url_name == "operation":
        operations.run(str(waiting.kwargs["id"]))
        return client.get(page["Location"], follow=True)
    if "token" not in page.context:
        return page
    return client.post(url, {"confirm": page.context["token"]}, follow=True)


def post(client, route, row, **data):
    return client.post(reverse(route, args=[row.id]), data, follow=True)


def own_scenarios(target=1, **fields):
    """A client's cases that cover every requirement up to L1 or L2, in three scenarios."""
    return [
        case_fields.build(
            STANDARD,
            {
                **ROW,
                "key": f"{requirement.id}-{kind}",
                "side": requirement.side,
                "level": requirement.level,
                "scenario": ("Driving", "Cooking", "Hiking")[number % 3],
                "requirements": [requirement.id],
                "steps": requirement.steps,
                "kind": kind,
                **fields,
            },
            own=True,
        )
        for number, requirement in enumerate(STANDARD.up_to(target))
        for kind in (requirement.count.kinds if requirement.count else [""])
    ]
