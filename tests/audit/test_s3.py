"""The file store in a bucket of a real server, SeaweedFS."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import TemporaryUploadedFile

from audit import files, inspection
from reports.verification.bundles import check_bundle
from scoring.models import Evidence
from tests.lab import SmallLab
from tests.labsite.test_backup import FROZEN
from tests.migrated import new_home
from tests.reports.packed import Exported, packed
from tests.server import GRADELAB, environment, wait_for
from tools.servers import free_port

KEY, SECRET = "lab", "a-test-secret"


@pytest.fixture(scope="module")
def server(program, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("seaweedfs"), free_port()
    keys = [{"accessKey": KEY, "secretKey": SECRET}]
    access = {"identities": [{"name": KEY, "credentials": keys, "actions": ["Admin"]}]}
    (folder / "s3.json").write_text(json.dumps(access))
    ports = [
        f"{part}.port{kind}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")
    ]
    options = {name: free_port() for name in (*ports, "s3.port.grpc")} | {
        "s3.port": port,
        "s3.port.iceberg": 0,
        "s3.config": folder / "s3.json",
        "dir": folder,
        "ip": "127.0.0.1",
        "ip.bind": "127.0.0.1",
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 64,
        "volume.max": 20,
    }
    command = [program("weed", f"{sys.prefix}/conda/bin/weed"), "server", "-s3"]
    command += [f"-{name}={value}" for name, value in options.items()]
    variables = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_EC2_METADATA_DISABLED": "true",
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }
    with pytest.MonkeyPatch.context() as patch, subprocess.Popen(command, cwd=folder) as process:
        for name, value in variables.items():
            patch.setenv(name, value)
        client = boto3.Session().client("s3", config=Config(retries={"total_max_attempts": 1}))

        def ready():
            assert process.poll() is None
            with suppress(BotoCoreError, ClientError):
                client.create_bucket(Bucket="lab")
            with suppress(BotoCoreError, ClientError):
                return client.put_object(Bucket="lab", Key="ready", Body=b"yes")

        try:
            wait_for(ready)
            yield SimpleNamespace(client=client)
        finally:
            process.send_signal(signal.SIGKILL)


def use(settings, location):
    settings.FILES = location
    settings.STORAGES = {
        "default": {"BACKEND": "audit.s3.Bucket", "OPTIONS": {"location": location}}
    }


def test_a_commissions_evidence_lies_in_the_bucket_and_its_bundle_verifies(
    db, server, settings, tmp_path
):
    use(settings, "s3://lab/commission")
    lab = SmallLab()
    job = lab.on_bench()
    case = next(each for each in lab.cases(job) if each.side == "on-device" and not each.pooled)
    lab.attempt(job, case, evidence=[ContentFile(b"a photo", "photo.jpg")])
    lab.finish(job)
    made = Exported.of(lab.issued(job))
    assert (
        check_bundle(packed(tmp_path / "b.zip", made.assessor), [made.certificate]).problems == []
    )
    assert inspection.inspect().problems == []
    sha256 = Evidence.objects.get(name="photo.jpg").sha256
    server.client.delete_object(Bucket="lab", Key=f"commission/{sha256[:2]}/{sha256}")
    assert [(each.what, each.id) for each in inspection.inspect().problems] == [("removed", sha256)]


def test_large_and_empty_files_and_a_range_are_read_back(server, settings, rf):
    use(settings, "s3://lab/sizes/")
    content = os.urandom(9 * 2**20)
    with TemporaryUploadedFile("film.mp4", "video/mp4", len(content), None) as upload:
        upload.write(content)
        film = files.store(upload)["sha256"]
    empty = files.store(ContentFile(b"", "empty.txt"))["sha256"]
    assert (files.read(film) == content, files.read(empty)) == (True, b"")
    part = files.serve(rf.get("/", headers={"Range": "bytes=5000000-5000009"}), film, "film.mp4")
    assert (part.status_code, b"".join(part.streaming_content)) == (
        206,
        content[5_000_000:5_000_010],
    )
    assert sorted(name[3:] for name in files.names()) == sorted([film, empty])


def test_a_refused_key_shows_in_the_health_check_and_is_no_missing_file(
    db, server, settings, client, monkeypatch
):
    use(settings, "s3://lab/health")
    assert (client.get("/health/").status_code, default_storage.listdir("")) == (200, ([], []))
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    use(settings, "s3://lab/refused")
    assert client.get("/health/").status_code == 503
    with pytest.raises(OSError, match="403") as raised:
        files.read("0" * 64)
    assert not isinstance(raised.value, FileNotFoundError)


@pytest.mark.slow
def test_a_backup_restores_into_a_bucket_and_is_made_from_one(server, tmp_path):
    variables = environment(new_home(tmp_path / "lab"), {"GRADELAB_FILES": "s3://lab/restored"})

    def gradelab(*arguments):
        return subprocess.check_output([*GRADELAB, *arguments], env=variables, text=True)

    assert "Nothing was changed" in gradelab("restore", FROZEN)
    stored = server.client.list_objects_v2(Bucket="lab", Prefix="restored/")["KeyCount"]
    assert f" and {stored} files" in gradelab("backup", tmp_path / "lab.age")
    assert (stored > 10, (tmp_path / "lab" / "files").exists()) == (True, False)
