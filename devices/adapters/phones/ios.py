"""Every command that is particular to iOS and its XCUITest driver."""

import base64
from contextlib import suppress
from typing import TYPE_CHECKING

from common.caching import cached_property
from common.errors import gettext as _
from devices.adapters.phones import tree
from devices.adapters.phones.appium import AppiumPlatform
from devices.adapters.phones.errors import Declined, Unsupported
from devices.adapters.phones.platform import Handle, plain_name, unsupported
from devices.adapters.phones.profile import Locator, Profile

if TYPE_CHECKING:
    from devices.adapters.phones.session import Session

CAPABILITIES = {
    "platformName": "iOS",
    "appium:automationName": "XCUITest",
    # A new session must leave the screen as it is: a script resumes in one.
    "appium:noReset": True,
    "appium:autoLaunch": False,
    "appium:forceAppLaunch": False,
    "appium:shouldTerminateApp": False,
    "appium:newCommandTimeout": 300,
    # A streaming reply is never idle, and a tap's request must end when the tap does.
    "appium:waitForIdleTimeout": 0,
    "appium:settings[animationCoolOffTimeout]": 0,
}
_NOT_RUNNING = 1
_LONGEST_RECORDING = 1800
_APP, _BUTTON = "XCUIElementTypeApplication", "XCUIElementTypeButton"
# The value of anything else is a state, such as a switch's 1.
_TEXTS = tuple(
    f"XCUIElementType{kind}" for kind in ("StaticText", "TextField", "TextView", "SearchField")
)


class IOS(AppiumPlatform):
    def __init__(self, session: "Session", folder: str = "") -> None:
        super().__init__(session)
        self._folder = folder

    def describe(self) -> str:
        info = self._mobile("deviceInfo")
        model = info.get("lockdownInfo", {}).get("ProductType") or info.get("model")
        version = self._session.capabilities().get("platformVersion", "")
        return self._session.scrub(f"{model}, iOS {version}".strip())

    def is_simulated(self) -> bool:
        practice = self._session.capabilities().get("gradelab:simulated")
        return bool(practice or self._mobile("deviceInfo").get("isSimulator"))

    def tree(self) -> str:
        scale = self._scale
        root = tree.parse(self._session.tree())
        # Without the driver's wrapper, so that an XPath means the same here and on the phone.
        app = next(root.iter(_APP), root)
        package = app.get("bundleId") or self.app_in_front()
        for node in tree.nodes(app):
            node.attrib.update(_neutral(node, scale) | {"package": package})
        return tree.serialise(app)

    def find(self, locator: Locator) -> Handle | None:
        value = tree.literal(locator.value)
        tests = {
            "id": f"@name={value}",
            "accessibility id": f"@label={value}",
            "text": f"@value={value} or self::{_BUTTON}[@label={value}]",
            "class name": f"@type={value}",
        }
        path = f"//*[{tests[locator.by]}]" if locator.by in tests else locator.value
        # Unlike Android's, this tree holds what is covered or has scrolled away.
        return self._session.first("xpath", f"({path})[@visible='true']")

    def fill(self, element: Handle, text: str) -> None:
        # The driver types on the keyboard, where Return may send what is there so far.
        super().fill(element, " ".join(text.splitlines()))

    def app_in_front(self) -> str:
        return str(self._mobile("activeAppInfo").get("bundleId") or "")

    def is_installed(self, package: str) -> bool:
        return bool(self._mobile("isAppInstalled", bundleId=package))

    def is_running(self, package: str) -> bool:
        return bool(self._mobile("queryAppState", bundleId=package) > _NOT_RUNNING)

    def launch(self, profile: Profile) -> None:
        self.activate(profile.package)

    def activate(self, package: str) -> None:
        self._mobile("activateApp", bundleId=package)

    def home(self) -> None:
        self._mobile("pressButton", name="home")

    def stop(self, package: str) -> None:
        self._mobile("terminateApp", bundleId=package)

    def back(self) -> None:
        # There is no Back key, and the pop-up may be no alert.
        with suppress(Declined):
            self._mobile("alert", action="dismiss")

    def read_setting(self, name: str, profile: Profile) -> float | None:
        if name == "dark-mode":
            with suppress(Declined):
                return {"dark": 1.0, "light": 0.0}.get(self._mobile("getAppearance").get("style"))
        return None

    def write_setting(self, name: str, value: float, profile: Profile) -> None:
        if name != "dark-mode":
            raise unsupported()
        self._mobile("setAppearance", style="dark" if value else "light")

    def path_for(self, name: str) -> str:
        if not self._folder:
            raise Unsupported(_("The assistant profile names no folder for files."))
        return f"{self._folder}/{plain_name(name)}"

    def pull(self, path: str) -> bytes:
        return base64.b64decode(self._mobile("pullFile", 4, remotePath=path))

    def push(self, path: str, content: bytes) -> None:
        self._mobile("pushFile", 4, remotePath=path, payload=base64.b64encode(content).decode())

    def delete(self, path: str) -> None:
        self._mobile("deleteFile", remotePath=path)

    def start_recording(self) -> None:
        # The default codec does not play in a browser. A lost worker's recording is dropped.
        self._mobile(
            "startScreenRecording",
            videoType="libx264",
            pixelFormat="yuv420p",
            videoScale="-2:1280",
            timeLimit=_LONGEST_RECORDING,
            forceRestart=True,
        )

    def stop_recording(self) -> bytes:
        return base64.b64decode(self._mobile("stopScreenRecording", 4) or "")

    @cached_property
    def _scale(self) -> float:
        """Pixels to a point."""
        return float(self._mobile("deviceScreenInfo")["scale"])


def _neutral(node: tree.Node, scale: float) -> dict[str, str]:
    name, label, value = (node.get(key, "") for key in ("name", "label", "value"))
    x, y, width, height = (scale * float(node.get(key, 0)) for key in ("x", "y", "width", "height"))
    # An empty field's value is its placeholder.
    text = value if node.tag in _TEXTS and value != node.get("placeholderValue") else ""
    return {
        "text": label if node.tag == _BUTTON else text,
        **({tree.TEXT_IS_NAME: "true"} if node.tag == _BUTTON else {}),
        # The app's own name is not on the screen.
        "content-desc": "" if node.tag == _APP else label,
        # Where the app gave no identifier, the name only repeats the label.
        "resource-id": "" if name == label else name,
        "class": node.tag,
        "displayed": node.get("visible", "true"),
        "bounds": f"[{x:.0f},{y:.0f}][{x + width:.0f},{y + height:.0f}]",
    }
