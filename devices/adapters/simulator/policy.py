"""The maker's policy, at the far end of an openpi websocket."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Self

import numpy as np
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from accounts.errors import gettext as _
from devices.adapters.contract import DeviceError
from devices.adapters.simulator import wire

_MOST_BYTES = 4 * 2**20
_LARGEST_ACTION = 1e9


class PolicyFault(Exception):
    """The policy has failed its trial. `ending` says how, and the message gives the detail."""

    def __init__(self, ending: str, detail: str = "") -> None:
        super().__init__(detail)
        self.ending = ending


class _Direct(connect):
    def process_redirect(self, exc: Exception) -> Exception | str:
        """The key and the lab's scenes go to the registered address and to no other."""
        return exc


class RemotePolicy:
    """One connection, which serves one trial.

    It has an event loop of its own, because the blocking client cannot time out while it sends.
    """

    def __init__(
        self, url: str, key: str, timeout: float, alive: Callable[[], None] = lambda: None
    ) -> None:
        self._url, self._key, self._timeout, self._alive = url, key, timeout, alive
        self._socket: ClientConnection | None = None
        self.metadata: dict[Any, Any] = {}

    def __enter__(self) -> Self:
        self._loop = asyncio.new_event_loop()
        try:
            self._greet()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_details: object) -> None:
        if self._socket:
            with suppress(TimeoutError):
                self._loop.run_until_complete(asyncio.wait_for(self._socket.close(), 0.5))
            self._socket.transport.abort()
            self._loop.run_until_complete(self._socket.wait_closed())
        self._loop.close()

    def act(self, observation: dict[str, Any], width: int) -> np.ndarray:
        """One or more rows of `width` finite numbers."""
        try:
            frame = self._wait(self._exchange(wire.pack(observation)))
        except TimeoutError:
            raise PolicyFault("policy_timeout", f"> {self._timeout:g} s") from None
        except (ConnectionClosed, OSError) as error:
            # Were this an interruption, a policy could hang up on the scenes that it dislikes.
            raise PolicyFault("policy_disconnected", _quoted(str(error))) from None
        if isinstance(frame, str):
            raise PolicyFault("policy_error", _quoted(frame))
        return read_actions(frame, width)

    def _greet(self) -> None:
        """No scene has been shown yet, so a fault here is an interruption."""
        try:
            frame = self._wait(self._open())
        except InvalidStatus as error:
            message = _("The policy server answered HTTP %d. Check its address and the API key.")
            raise DeviceError(message % error.response.status_code) from None
        except (OSError, ValueError, WebSocketException):
            raise DeviceError(
                _("The policy server cannot be reached. Check its address and that it is running.")
            ) from None
        try:
            metadata = wire.unpack(frame) if isinstance(frame, bytes) else None
        except ValueError:
            metadata = None
        if not isinstance(metadata, dict):
            raise DeviceError(_("This is no openpi server: it did not begin with its metadata."))
        self.metadata = metadata

    async def _open(self) -> str | bytes:
        self._socket = await _Direct(
            self._url,
            additional_headers={"Authorization": f"Api-Key {self._key}"} if self._key else None,
            compression=None,
            max_size=_MOST_BYTES,
            open_timeout=None,
            # A server that is busy inferring answers no pings.
            ping_interval=None,
            proxy=None,
        )
        return await self._socket.recv()

    async def _exchange(self, frame: bytes) -> str | bytes:
        assert self._socket
        await self._socket.send(frame)
        return await self._socket.recv()

    def _wait(self, work: Coroutine[Any, Any, str | bytes]) -> str | bytes:
        task = self._loop.create_task(work)
        deadline = time.monotonic() + self._timeout
        try:
            while not task.done():
                left = deadline - time.monotonic()
                if left <= 0:
                    raise TimeoutError
                self._loop.run_until_complete(asyncio.wait([task], timeout=min(left, 0.2)))
                # Outside the loop, where the watcher may use the database.
                self._alive()
            return task.result()
        finally:
            if task.cancel():
                self._loop.run_until_complete(asyncio.wait([task]))


def read_actions(frame: bytes, width: int) -> np.ndarray:
    try:
        answer = wire.unpack(frame)
        if not isinstance(answer, dict) or "actions" not in answer:
            raise ValueError
        actions = np.atleast_2d(answer["actions"])
    except ValueError:
        raise PolicyFault("policy_shape", "actions: ?") from None
    if actions.dtype.kind not in "fiu" or actions.shape[1:] != (width,) or not len(actions):
        detail = f"actions: {actions.dtype.name} {actions.shape} ≠ float (n, {width})"
        raise PolicyFault("policy_shape", detail)
    with np.errstate(all="ignore"):
        actions = actions.astype(float)
    # NaN fails every comparison.
    if not np.abs(actions).max() <= _LARGEST_ACTION:
        raise PolicyFault("policy_not_finite")
    return actions


def _quoted(text: str) -> str:
    """The end of a traceback says the most."""
    return "".join(letter if letter.isprintable() else " " for letter in text[-300:]).strip()
