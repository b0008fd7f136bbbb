"""The worker for clients' own work, which must be out of reach of the lab's signing key."""

from accounts import keyring
from common.errors import Refusal

QUEUE = "self-service"
_started = False


def start() -> None:
    """Make this process that worker."""
    global _started
    if why := keyring.exposure():
        raise Refusal(
            f"This worker {why}, so it takes no client's work. Install bubblewrap, which hides "
            "the folder from it, or start it where the data folder has no `keys`."
        )
    _started = True


def is_here() -> bool:
    """Asked for each job, since a key may have come within reach after the start."""
    return _started and not keyring.exposure()
