"""What the run engine and an adapter say to each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, ClassVar, Literal, Protocol
from urllib.parse import urlsplit

from pydantic import BaseModel

from common.errors import Refusal
from common.hosts import AllowedHosts
from evaluations.outline import CaseOutline
from evaluations.packs.parts import Text
from evaluations.packs.schema import VENDOR_OUTAGE
from evaluations.packs.script import Script

# JSON that an adapter wants back later, possibly in another process.
Memory = dict[str, Any]
Files = list[tuple[str, bytes]]
# A measure: the attempt switched a network that the device does not report, so prepare it again.
NETWORK_SWITCHED = "network_switched"


class DeviceError(Refusal):
    """The rig or its set-up is at fault, not the product. Says what to check; holds no secret."""


class Outage(DeviceError):
    """The vendor's service was down or out of reach, which says nothing of its quality."""

    def __init__(self, message: str, cause: str = VENDOR_OUTAGE) -> None:
        super().__init__(message)
        self.cause = cause


class UnfitCase(DeviceError):
    """This rig cannot carry the case out, so it is left for the bench. The client can read why."""


class NeedsHands(Exception):
    """`prepare` or `restore` has done what it can, and a person must do and confirm the rest."""

    def __init__(self, text: Text, checked: Sequence[str] = ()) -> None:
        super().__init__(text.en)
        self.text, self.checked = text, list(checked)


class Stopped(Exception):
    """The lease was taken away: leave the device alone at once."""


@dataclass(frozen=True, kw_only=True)
class Connection:
    url: str
    # The registered device's id.
    device: str = ""
    # Not secret, such as Appium capabilities.
    options: Mapping[str, Any] = field(default_factory=dict)
    # `user:password` or a key for the server, or empty.
    credentials: str = field(default="", repr=False)
    profile: Mapping[str, Any] = field(default_factory=dict)
    # Its bench's loudspeakers, microphone and camera, as a `devices.speech.bench.setup.Setup`.
    sound: Mapping[str, Any] = field(default_factory=dict)
    # Set for a client's own endpoint: the adapter connects to nothing else.
    hosts: AllowedHosts | None = None


@dataclass(frozen=True, kw_only=True)
class Job:
    """One attempt, or the rest of one after a person has answered."""

    side: str = ""
    time_limit: int
    script: Script = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    # Each utterance's text to its WAV file, as the plan froze it for this attempt's speaker.
    clips: Mapping[str, bytes] = field(default_factory=dict)
    # The plan's, if it has one. `clips` holds it too.
    wake_word: str = ""
    # Set for a text sample, whose last reply is its output.
    source: str = ""
    position: int = 0
    memory: Memory = field(default_factory=dict)
    # The Unix time of a person's last yes.
    answered: float = 0
    # Unless the job is a `script`. Each is of its method's own class.
    case: Any = None
    standard: Any = None
    conventions: Any = None
    variant: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)
    # Kept from the client, and the same for the same plan item.
    seed: int = 0
    # Their ids.
    run: str = ""
    attempt: str = ""


@dataclass(kw_only=True)
class Finish:
    # `unjudged` leaves the verdict to a tester, and the run goes on.
    outcome: Literal["pass", "fail", "interrupted", "void", "unjudged"]
    # The device's own time, without waiting for people. For a text sample it is T1 − T2.
    seconds: Decimal
    # For an interruption, one of `Standard.causes`.
    cause: str = ""
    # For the lab's log, so it may quote the case. Only a void's note is printed for the client.
    note: str = ""
    output: str = ""
    # Such as `polling_error`, in seconds.
    measures: dict[str, Any] = field(default_factory=dict)
    evidence: Files = field(default_factory=list)
    # The client can read these three, like `measures`, so they never quote the case.
    printed: str = ""
    # The requirements that a failure is narrowed to.
    failed: Sequence[str] = ()
    # A dimension's value (an object without floats) and its scorer's name and versions.
    judgements: dict[str, tuple[Any, dict[str, str]]] = field(default_factory=dict)


@dataclass(kw_only=True)
class Reply:
    """A text answer to one turn."""

    text: str
    seconds: Decimal
    first_token: Decimal | None = None
    # Whatever else the adapter's mapping reads, such as `intent` and `slots`.
    fields: dict[str, Any] = field(default_factory=dict)


@dataclass(kw_only=True)
class Question:
    """A step needs a person. After a yes, the engine sends a `Job` that starts at `resume_at`."""

    kind: Literal["ask", "judge"]
    text: Text
    resume_at: int
    seconds: Decimal
    memory: Memory
    # The reply so far, for the person to judge.
    output: str = ""
    evidence: Files = field(default_factory=list)
    # Those so far, which are kept if the attempt ends with a no or is cut short.
    measures: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Screen:
    picture: bytes
    tree: str
    # The identifier of the app in front.
    app: str = ""


class Watcher:
    """Each call shows that the adapter is not hung, and raises `Stopped` if it must stop."""

    def step(self, position: int) -> None: ...
    def picture(self, png: bytes) -> None: ...
    def alive(self) -> None:
        """Cheap: call it in every loop that waits."""


class Unwatched(Watcher):
    """For a request outside a run. It ignores every call."""


class Adapter:
    """Made afresh for each task and then closed. Every method may raise `DeviceError`."""

    # The test methods that it serves, besides those whose spec names it.
    methods: ClassVar[tuple[str, ...]] = ()
    # How many attempts one device can take at once.
    most_at_once: ClassVar[int] = 1
    # Whether a case may be started again, unasked, after its worker was lost.
    retry_is_safe: ClassVar[bool] = True
    # The URL schemes that its server's address may have.
    schemes: ClassVar[tuple[str, ...]] = ("http", "https")

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    @classmethod
    def takes(cls, case: CaseOutline) -> bool:
        """Whether it can carry out a scripted case. Not asked for jobs that are a `script`."""
        # A case with a speaker is to be spoken, and is never typed instead.
        return "speaker" not in case.labels

    def check(self) -> str:
        """Connect, and describe the device in a line."""
        raise NotImplementedError

    def is_simulated(self) -> bool:
        """Whether the device says that it is a practice device or an emulator."""
        return False

    def screen(self) -> Screen | None:
        return None

    def snapshot(self) -> Memory:
        """What `restore` needs. The engine stores it before anything is changed."""
        return {}

    def prepare(self, side: str, watcher: Watcher) -> list[str]:
        """Set up and check apps, permissions and network. Returns what was checked."""
        return [self.check()]

    def run(self, job: Job, watcher: Watcher) -> Finish | Question:
        """A `Responder` has none: its method's `run_attempt` asks it."""
        raise NotImplementedError

    def restore(self, snapshot: Memory) -> None: ...
    def close(self) -> None: ...


class Responder(Protocol):
    """An adapter to something that answers text with text."""

    def ask(self, turns: Sequence[str], watcher: Watcher) -> list[Reply]:
        """One fresh conversation. An outage raises `DeviceError`; a bad answer is a `Reply`."""


class Remote(Adapter):
    """An adapter with options of its own, whose device has no screen and nothing to restore."""

    # Validates the device's options, whose defaults and `examples` the form shows.
    Options: ClassVar[type[BaseModel]]
    # The environment variable in which its own users keep their key, for `gradelab eval`.
    key_variable: ClassVar[str] = ""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.options: Any = self.Options.model_validate(connection.options)


def is_address(url: str, schemes: Sequence[str]) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
