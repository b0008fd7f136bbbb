"""A program that holds a token."""

import uuid

from django.test import Client
from django.test.client import MULTIPART_CONTENT

from accounts import tokens
from accounts.models import KeyedRequest
from scoring.history import Evaluation


class Caller:
    def __init__(self, person=None, role=None, secret=None):
        self.secret = secret or tokens.make(
            actor=person, name="Script", role=role or person.roles[0]
        )
        self.client = Client(headers={"authorization": f"Bearer {self.secret}"})

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}/", query)

    def rows(self, path, **query):
        return self.get(path, **query).json()["results"]

    def post(self, path, body="", key=None, content_type="application/json"):
        headers = {"idempotency-key": str(uuid.uuid4()) if key is None else key}
        return self.client.post(f"/api/v1/{path}/", body, content_type, headers=headers)


def new_run(rig, cases):
    return {
        "device": str(rig.device.id),
        "build": "1.0",
        "checklist": list(Evaluation.of(rig.commission).standard.checklist),
        "items": [case.item for case in cases],
    }


def done(caller, path, files=False, **body):
    kind = MULTIPART_CONTENT if files else "application/json"
    response = caller.post(path, body, content_type=kind)
    assert response.status_code in (200, 201), response.text
    return response.json()


def retried_without_an_answer(caller, path, body):
    """As if the server had died between the change and keeping its answer."""
    first = caller.post(path, body, key="lost")
    KeyedRequest.objects.filter(key="lost").update(status=None, answer="")
    again = caller.post(path, body, key="lost")
    assert (again.status_code, again.json()) == (first.status_code, first.json())
    return again.json()


def error(response):
    return response.status_code, response.json()["code"]
