"""The file store in an S3-compatible bucket. boto3 finds the server and the keys by itself."""

import errno
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from urllib.parse import urlsplit

import boto3
from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from django.core.files.storage import Storage
from smart_open import s3

_CONFIG = Config(
    connect_timeout=5,
    read_timeout=30,
    retries={"mode": "standard", "total_max_attempts": 3},
    max_pool_connections=64,
    # Many compatible servers refuse the newer checksums.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)


class Bucket(Storage):
    """django-storages would make a client a thread, and fetch a whole file to read a part."""

    def __init__(self, location: str) -> None:
        self.location, parts = location, urlsplit(location)
        self._bucket, self._prefix = parts.netloc, f"{parts.path.strip('/')}/".lstrip("/")
        self._client = boto3.Session().client("s3", config=_CONFIG)

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def size(self, name: str) -> int:
        with self._as_os_errors():
            return self._client.head_object(**self._where(name))["ContentLength"]

    def delete(self, name: str) -> None:
        with self._as_os_errors():
            self._client.delete_object(**self._where(name))

    def listdir(self, path: str) -> tuple[list[str], list[str]]:
        prefix, folders, names = self._prefix + f"{path}/".lstrip("/"), [], []
        with self._as_os_errors():
            pages = self._client.get_paginator("list_objects_v2")
            for page in pages.paginate(Bucket=self._bucket, Prefix=prefix, Delimiter="/"):
                folders += [f["Prefix"][len(prefix) : -1] for f in page.get("CommonPrefixes", ())]
                names += [each["Key"][len(prefix) :] for each in page.get("Contents", ())]
        return folders, names

    def _open(self, name: str, mode: str = "rb") -> File:
        size = self.size(name)
        # A range is not asked of an empty object.
        content = (
            s3.open(self._bucket, self._prefix + name, "rb", client=self._client, defer_seek=True)
            if size
            else io.BytesIO()
        )
        file = File(content, name)
        file.size = size
        return file

    def _save(self, name: str, content: File) -> str:
        with self._as_os_errors():
            content.seek(0)
            body: IO[bytes] = content.file  # type: ignore[assignment]
            self._client.put_object(**self._where(name), Body=body, ContentLength=content.size)
        return name

    def _where(self, name: str) -> dict[str, Any]:
        return {"Bucket": self._bucket, "Key": self._prefix + name}

    @contextmanager
    def _as_os_errors(self) -> Iterator[None]:
        """So that an outage is handled as a folder's is."""
        try:
            yield
        except (Boto3Error, BotoCoreError, ClientError) as error:
            missing = isinstance(error, ClientError) and error.response["Error"]["Code"] == "404"
            code = errno.ENOENT if missing else errno.EIO
            raise OSError(code, str(error), self.location) from error
