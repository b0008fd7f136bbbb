"""The openpi wire format: msgpack, with each array as a map under byte keys."""

from typing import Any

import msgpack
import numpy as np


def pack(message: Any) -> bytes:
    return msgpack.packb(message, default=_packed)


def unpack(frame: bytes) -> Any:
    """Raises `ValueError` for anything that is not this format."""
    try:
        return msgpack.unpackb(frame, object_hook=_unpacked, strict_map_key=False)
    except (KeyError, TypeError, OverflowError, SyntaxError, msgpack.UnpackException) as error:
        raise ValueError(error) from error


def _packed(array: np.ndarray) -> dict[bytes, Any]:
    return {
        b"__ndarray__": True,
        b"data": array.tobytes(),
        b"dtype": array.dtype.str,
        b"shape": array.shape,
    }


def _unpacked(fields: dict[Any, Any]) -> Any:
    if b"__ndarray__" in fields:
        # Unlike the array's constructor, this refuses to take bytes for Python objects.
        return np.frombuffer(fields[b"data"], fields[b"dtype"]).reshape(fields[b"shape"])
    return fields[b"data"] if b"__npgeneric__" in fields else fields
