"""The maker's policy, at the far end of an openpi websocket."""

import socket
import ssl
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from websockets.exceptions import InvalidStatus, WebSocketException

from common.errors import gettext as _
from devices.adapters.contract import DeviceError, Outage
from methods.robots.adapters.simulator import wire
from methods.robots.adapters.simulator.channel import Channel
from methods.robots.adapters.simulator.waiting import Rivals, Wait

_LARGEST_ACTION = 1e9
_LEAST_SECONDS_TO_GREET = 10
_WRONG_ADDRESS = (socket.gaierror, ssl.SSLError)


class PolicyFault(Exception):
    """The policy has failed its trial. `ending` says how, and the message gives the detail."""

    def __init__(self, ending: str, detail: str = "") -> None:
        super().__init__(detail)
        self.ending = ending


class RemotePolicy:
    """One connection, which serves one trial, for the length of a `with` block."""

    def __init__(
        self,
        url: str,
        key: str,
        timeout: float,
        alive: Callable[[], None] = lambda: None,
        rivals: Rivals | None = None,
    ) -> None:
        self._url, self._rivals = url, rivals
        self._channel, self._key, self._timeout = Channel(url, alive), key, timeout
        self.metadata: dict[Any, Any] = {}

    def __enter__(self) -> Self:
        try:
            self._greet()
        except BaseException:
            self._channel.close()
            raise
        return self

    def __exit__(self, *_details: object) -> None:
        self._channel.close()

    def act(self, observation: dict[str, Any], width: int) -> np.ndarray:
        """One or more rows of `width` finite numbers."""
        message = wire.pack(observation)
        try:
            with Wait(self._url, self._timeout, self._rivals) as wait:
                self._channel.send(message, wait)
                frame = self._channel.receive(wait)
        except TimeoutError:
            raise PolicyFault("policy_timeout", f"> {self._timeout:g} s") from None
        except (OSError, WebSocketException) as error:
            # Were this an interruption, a policy could hang up on the scenes that it dislikes.
            raise PolicyFault("policy_disconnected", _quoted(str(error))) from None
        if isinstance(frame, str):
            raise PolicyFault("policy_error", _quoted(frame))
        return read_actions(frame, width)

    def _greet(self) -> None:
        """No scene has been shown yet, so a fault here is an interruption."""
        seconds = max(self._timeout, _LEAST_SECONDS_TO_GREET)
        try:
            headers = {"Authorization": f"Api-Key {self._key}"} if self._key else {}
            with Wait(self._url, seconds, self._rivals) as wait:
                self._channel.open(headers, wait)
                frame = self._channel.receive(wait)
        except InvalidStatus as error:
            if (status := error.response.status_code) == 429 or status >= 500:
                raise Outage(_("The service answered HTTP %d.") % status) from None
            message = _("The policy server answered HTTP %d. Check its address and the API key.")
            raise DeviceError(message % status) from None
        except ssl.SSLCertVerificationError:
            message = _("The policy server's certificate is not trusted, or is for another name.")
            raise DeviceError(message) from None
        except (OSError, ValueError, WebSocketException) as error:
            # An unknown name, or another protocol, is a wrong address.
            down = isinstance(error, OSError) and not isinstance(error, _WRONG_ADDRESS)
            raise (Outage if down else DeviceError)(
                _("The policy server cannot be reached. Check its address and that it is running.")
            ) from None
        try:
            metadata = wire.unpack(frame) if isinstance(frame, bytes) else None
        except ValueError:
            metadata = None
        if not isinstance(metadata, dict):
            raise DeviceError(_("This is no openpi server: it did not begin with its metadata."))
        self.metadata = metadata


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
    actions = actions.astype(float)
    # NaN fails every comparison.
    if not abs(actions).max() <= _LARGEST_ACTION:
        raise PolicyFault("policy_not_finite")
    return actions


def _quoted(text: str) -> str:
    """The end of a traceback says the most."""
    return "".join(letter if letter.isprintable() else " " for letter in text[-300:]).strip()
