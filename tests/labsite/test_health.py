"""What the server says when it cannot write, and its chores after a start."""

from contextlib import contextmanager

import pytest
from cryptography import x509
from django.db import OperationalError, connection
from django.test import Client

from accounts import keyring, tokens
from common.errors import Refusal
from labsite import startup


@contextmanager
def failing_writes():
    def refuse(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    with connection.execute_wrapper(refuse):
        yield


def test_a_failed_write_is_json_in_the_api_and_shows_in_the_health_check(lab):
    commission, client = lab.accepted(), Client(raise_request_exception=False)
    secret = tokens.make(actor=lab.tester, name="CI", role="tester")
    headers = {"Authorization": f"Bearer {secret}", "Idempotency-Key": "1"}
    sample = {"serial": "S2", "condition": "Sealed", "received": "2020-01-01"}

    def post():
        path = f"/api/v1/commissions/{commission.id}/samples/"
        return client.post(path, sample, "application/json", headers=headers)

    with failing_writes():
        failed, health = post(), client.get("/health/")
    assert (failed.status_code, health.status_code) == (503, 503)
    assert failed.json()["code"] == "unavailable"
    assert (post().status_code, client.get("/health/").text) == (201, "ok")


def test_a_file_store_that_takes_no_file_shows_in_the_health_check(db, client, settings, tmp_path):
    settings.FILES = tmp_path / "unmounted" / "files"
    assert client.get("/health/").status_code == 503


def test_anyone_can_get_the_certificates_of_all_the_labs_keys(lab, client):
    keys = [keyring.generate(actor=lab.manager) for _key in range(2)]
    answer = client.get("/verify/lab.pem")
    assert answer.status_code == 200
    pem = b"".join(answer.streaming_content)
    assert x509.load_pem_x509_certificates(pem) == [keyring.certificates(key)[0] for key in keys]
    assert b"PRIVATE" not in pem


def test_a_server_without_the_labs_data_folder_is_refused_and_unhealthy(
    lab, client, settings, tmp_path
):
    startup.require_own_folder()
    settings.HOME = tmp_path
    assert client.get("/health/").status_code == 503
    with pytest.raises(Refusal, match="is not its data folder"):
        startup.require_own_folder()
