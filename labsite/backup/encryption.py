"""Encrypting a backup as it is written, and decrypting one, in the age format."""

import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pyrage
from django.conf import settings
from pyrage import x25519

from common.errors import Refusal

_HEADER = b"age-encryption.org/"


@contextmanager
def encrypting(output: IO[bytes], recipients: list[x25519.Recipient]) -> Iterator[IO[bytes]]:
    """What is written goes through a pipe, so that none of it reaches a disk in the clear."""
    reading, writing = os.pipe()

    def encrypt() -> None:
        with os.fdopen(reading, "rb") as plain, _Checked(output) as checked:
            pyrage.encrypt_io(plain, checked, recipients)

    with ThreadPoolExecutor(1) as pool:
        encrypted = pool.submit(encrypt)
        try:
            with os.fdopen(writing, "wb") as plain:
                yield plain
        finally:
            # Its error, such as a full disk, is the cause of a broken pipe.
            encrypted.result()


@contextmanager
def opened(path: Path, key: x25519.Identity | None) -> Iterator[IO[bytes]]:
    """The ZIP in a backup. Those of the first release are not encrypted."""
    with path.open("rb") as file:
        if not file.peek().startswith(_HEADER):
            yield file
            return
        if key is None:
            raise Refusal(f"{path} is encrypted. Name the file of the recovery key with --key.")
        # A ZIP is read out of order. This file has no name, and goes with the process.
        with tempfile.TemporaryFile(dir=settings.HOME) as plain:
            with _Checked(plain) as checked:
                try:
                    pyrage.decrypt_io(file, checked, [key])
                except (pyrage.DecryptError, OSError) as error:
                    raise Refusal(
                        f"{path} was made for another recovery key, or is damaged: {error}."
                    ) from error
            yield plain


class _Checked:
    """Raises a failed write at the end: pyrage wraps such errors, and drops that of its last."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._error: OSError | None = None

    def write(self, data: bytes) -> int:
        try:
            return self._file.write(data)
        except OSError as error:
            self._error = error
            raise

    def flush(self) -> None:
        """Left to the end, where a failure is seen."""

    def __enter__(self) -> "_Checked":
        return self

    def __exit__(self, *_details: object) -> None:
        if self._error:
            raise self._error
        self._file.flush()
