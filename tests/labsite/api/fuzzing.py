"""Requests that schemathesis draws from the API's own schema, valid and not, sent in process.

With FUZZ_EXAMPLES set, it draws that many for every role, and also before each step of a job.
"""

import os
from contextlib import contextmanager
from functools import cache

import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 0))


@cache
def _schema():
    return schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())


def fuzz(caller, method, url, *, ids=None, good=None, examples=EXAMPLES):
    """The statuses seen. `ids` replace drawn ones, and a `good` body gets one drawn field."""
    statuses = set()
    with _one_connection():
        operation = _schema().find_operation_by_path(method, url)
        path = {"id": url.split("/")[4]} if "{id}" in operation.path else {}
        headers = {"Authorization": f"Bearer {caller.secret}", "Idempotency-Key": "k"}
        known = {"path_parameters": path, "headers": headers}
        cases = st.one_of([operation.as_strategy(m, **known) for m in GenerationMode])

        @settings(
            max_examples=examples,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases, st.randoms(use_true_random=False))
        def send(case, random):
            case.path_parameters, case.headers = path, headers
            if method == "post":
                body = _with_ids(case.body, ids or {})
                case.body = body if good is None else _crossed(good, body, random)
            with transaction.atomic():
                response = case.call()
                transaction.set_rollback(True)
            statuses.add(response.status_code)
            case.validate_response(response, checks=[not_a_server_error, *_conformance()])

        send()
    return statuses


@cache
def _conformance():
    return schemathesis.checks.CHECKS.get_by_names(["response_schema_conformance"])


def _with_ids(value, ids):
    if isinstance(value, list):
        return [_with_ids(each, ids) for each in value]
    if not isinstance(value, dict):
        return value
    return {k: str(ids[k]) if k in ids else _with_ids(v, ids) for k, v in value.items()}


def _crossed(good, drawn, random):
    """`good`, with one of its values at any depth taken from `drawn`."""
    if isinstance(good, dict) and isinstance(drawn, dict) and drawn:
        name = random.choice(list(drawn))
        if good and name not in good and random.random() < 0.7:
            return good | {random.choice(list(good)): drawn[name]}
        return good | {name: _crossed(good.get(name), drawn[name], random)}
    if isinstance(good, list) and isinstance(drawn, list) and good and drawn:
        return [_crossed(good[0], drawn[-1], random)]
    return drawn


@contextmanager
def _one_connection():
    """As Django's test client does, since the test's transaction must outlive each request."""
    ends = (signals.request_started, signals.request_finished)
    for signal in ends:
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in ends:
            signal.connect(close_old_connections)
