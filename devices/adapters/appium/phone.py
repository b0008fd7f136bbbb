"""The adapter that the run engine holds."""

from collections.abc import Sequence
from contextlib import suppress

from common import extras
from devices.adapters.appium import conversation, preparation
from devices.adapters.appium.android import CAPABILITIES, Android
from devices.adapters.appium.assistant import Assistant
from devices.adapters.appium.attempt import Attempt
from devices.adapters.appium.errors import Declined
from devices.adapters.appium.profile import Profile, read_profile
from devices.adapters.contract import (
    Adapter,
    Connection,
    DeviceError,
    Finish,
    Job,
    Memory,
    Question,
    Reply,
    Screen,
    Watcher,
)


class AppiumPhone(Adapter):
    """`check`, `is_simulated` and `screen` work without a profile, so that one can be made."""

    def __init__(self, connection: Connection) -> None:
        extras.require("appium", "appium", error=DeviceError)
        from devices.adapters.appium.session import Session

        super().__init__(connection)
        self._given = read_profile(connection.profile) if connection.profile else None
        usual = Profile.model_fields["request_seconds"].default
        timeout = self._given.request_seconds if self._given else usual
        self._session = Session(connection, CAPABILITIES, timeout)
        self._android = Android(self._session)

    @property
    def _profile(self) -> Profile:
        return self._given or read_profile({})

    def check(self) -> str:
        description = self._android.describe()
        if self._given:
            preparation.require_apps(self._android, [self._given.package])
        return description

    def is_simulated(self) -> bool:
        return self._android.is_simulated()

    def screen(self) -> Screen:
        app = ""
        with suppress(Declined):
            app = self._android.app_in_front()
        return Screen(picture=self._session.screenshot(), tree=self._session.tree(), app=app)

    def snapshot(self) -> Memory:
        return preparation.snapshot(self._android, self._profile)

    def prepare(self, side: str, watcher: Watcher) -> list[str]:
        return preparation.prepare(self._android, self._profile, side, watcher)

    def restore(self, snapshot: Memory) -> None:
        preparation.restore(self._android, self._profile, snapshot)

    def run(self, job: Job, watcher: Watcher) -> Finish | Question:
        said, offline = job.memory.get("said", ()), job.side == preparation.OFFLINE_SIDE
        return Attempt(Assistant(self._session, self._profile, watcher, said, offline), job).run()

    def ask(self, turns: Sequence[str], watcher: Watcher) -> list[Reply]:
        return conversation.ask(Assistant(self._session, self._profile, watcher), turns)

    def close(self) -> None:
        self._session.close()
