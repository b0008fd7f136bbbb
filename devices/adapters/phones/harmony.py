"""Every command that is particular to HarmonyOS NEXT: `uitest`, `aa`, `bm` and `hidumper`."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lxml import etree

from common.caching import cached_property
from common.errors import gettext as _
from devices.adapters.contract import DeviceError
from devices.adapters.phones import tree
from devices.adapters.phones.errors import Declined, Gone, Unsupported
from devices.adapters.phones.hdc import TEMPORARY, Hdc, expect
from devices.adapters.phones.platform import Platform, plain_name
from devices.adapters.phones.profile import Locator, Profile
from devices.adapters.phones.tree import Node

_LAYOUT, _PICTURE = f"{TEMPORARY}/gradelab-layout.json", f"{TEMPORARY}/gradelab-screen.png"
_CTRL, _A, _DELETE = "2072", "2017", "2055"
_DONE = "No Error"
_XML_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_MISSION = re.compile(r"bundle name \[(.*?)\].*?\bstate #(\w+)", re.DOTALL)


@dataclass(frozen=True)
class Found:
    """`uitest` has no handles, so an element is where it was last seen."""

    locator: Locator
    middle: tuple[str, str]
    text: str


class Harmony(Platform):
    def __init__(self, hdc: Hdc, folder: str = "") -> None:
        self._hdc, self._folder = hdc, folder

    def describe(self) -> str:
        return ", ".join(map(self._product, ("model", "software.version")))

    def is_simulated(self) -> bool:
        return self._hdc.is_practice or "emulator" in self._product("model").lower()

    def tell_practice_phone(self, said: str) -> bool:
        if self._hdc.is_practice:
            self._hdc.script("gradelab-hear", said)
        return self._hdc.is_practice

    def close(self) -> None:
        pass

    def tree(self) -> str:
        return tree.serialise(self._layout())

    def screenshot(self) -> bytes:
        # screenCap writes over an old file without shortening it.
        said = self._hdc.shell("rm", "-f", _PICTURE, "&&", "uitest", "screenCap", "-p", _PICTURE)
        expect(said, "ScreenCap saved")
        return self._hdc.receive(_PICTURE)

    def find(self, locator: Locator) -> Found | None:
        for node in tree.find(self._layout(), locator):
            if box := tree.bounds(node):
                middle = str((box[0] + box[2]) // 2), str((box[1] + box[3]) // 2)
                return Found(locator, middle, node.get("text", ""))
        return None

    def tap(self, element: Found) -> None:
        self._input("click", *element.middle)

    def fill(self, element: Found, text: str) -> None:
        if element.text:
            self.tap(element)
            self._input("keyEvent", _CTRL, _A)
            self._input("keyEvent", _DELETE)
            # The keyboard has moved the field.
            if (moved := self.find(element.locator)) is None:
                raise Gone(_("The input box left the screen."))
            element = moved
        expect(self._hdc.script("uitest", "uiInput", "inputText", *element.middle, text), _DONE)

    def text_of(self, element: Found) -> str:
        found = self.find(element.locator)
        return found.text if found else ""

    def is_locked(self) -> bool:
        said = self._hdc.shell("hidumper", "-s", "ScreenlockService", "-a", "-all")
        return bool(re.search(r"screenLocked\W+true", said))

    def app_in_front(self) -> str:
        return next((app for app, state in self._missions() if state == "FOREGROUND"), "")

    def is_installed(self, package: str) -> bool:
        return package in self._bundles

    def is_running(self, package: str) -> bool:
        if re.fullmatch(r"[\d ]+", self._hdc.shell("pidof", package)):
            return True
        # An ability may run in a process of another name.
        return bool({(package, "FOREGROUND"), (package, "BACKGROUND")} & {*self._missions()})

    def launch(self, profile: Profile) -> None:
        if profile.key:
            return self._input("keyEvent", str(profile.key))
        self.activate(profile.package, profile.activity)

    def activate(self, package: str, ability: str = "") -> None:
        ability = ability or self._main_ability(package)
        expect(self._hdc.shell("aa", "start", "-b", package, "-a", ability), "successfully")

    def home(self) -> None:
        self._input("keyEvent", "Home")

    def stop(self, package: str) -> None:
        # A system assistant may refuse, or restart by itself.
        self._hdc.shell("aa", "force-stop", package)

    def back(self) -> None:
        self._input("keyEvent", "Back")

    def path_for(self, name: str) -> str:
        if not self._folder:
            raise Unsupported(_("The assistant profile names no folder for files."))
        return f"{self._folder}/{plain_name(name)}"

    def pull(self, path: str) -> bytes:
        return self._hdc.receive(path)

    def push(self, path: str, content: bytes) -> None:
        self._hdc.send(content, path)

    def delete(self, path: str) -> None:
        self._hdc.shell("rm", "-f", path)

    @cached_property
    def _bundles(self) -> list[str]:
        return self._hdc.shell("bm", "dump", "-a").split()

    def _product(self, name: str) -> str:
        return self._hdc.shell("param", "get", f"const.product.{name}")

    def _input(self, *words: str) -> None:
        expect(self._hdc.shell("uitest", "uiInput", *words), _DONE)

    def _missions(self) -> list[tuple[str, str]]:
        parts = self._hdc.shell("aa", "dump", "-l").split("Mission ID #")
        return [(found[1], found[2]) for part in parts if (found := _MISSION.search(part))]

    def _main_ability(self, package: str) -> str:
        said = self._hdc.shell("bm", "dump", "-n", package)
        with suppress(ValueError, KeyError, TypeError, StopIteration):
            bundle = json.loads(said.partition(":")[2])
            modules = bundle["hapModuleInfos"]
            modules.sort(key=lambda module: module["moduleName"] != bundle["mainEntry"])
            return str(next(filter(None, (module["mainAbility"] for module in modules))))
        raise Declined(
            _("%s names no main ability. Give one as activity in the profile.") % package
        )

    def _layout(self) -> Node:
        # One request, since a file transfer of its own would add to the polling error.
        said = self._hdc.shell("uitest", "dumpLayout", "-p", _LAYOUT, "&&", "cat", _LAYOUT)
        expect(said, "DumpLayout saved")
        root = etree.Element("hierarchy")
        try:
            _add(root, json.loads(said[said.index("{") :], strict=False), "")
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise DeviceError(_("The phone's layout is not as uitest writes it.")) from None
        _drop_status_bar(root[0])
        return root


def _drop_status_bar(screen: Node) -> None:
    """uitest merges every window, and the bar's clock and icons must not satisfy a check."""
    whole = tree.bounds(screen)
    for window in list(screen):
        if whole and (box := tree.bounds(window)) and box[1] == 0 and box[3] * 10 < whole[3]:
            screen.remove(window)


def _add(parent: Node, widget: dict[str, Any], package: str) -> None:
    own = {
        name: tree.NOT_XML.sub("\ufffd", str(value))
        for name, value in widget["attributes"].items()
        if _XML_NAME.fullmatch(name)
    }
    # Only a window's root names its app.
    package, kind = own.get("bundleName") or package, own.get("type", "")
    neutral = {
        "content-desc": own.get("description", ""),
        "resource-id": own.get("id") or own.get("key", ""),
        "class": kind,
        "package": package,
        "displayed": own.get("visible") or "true",
    }
    node = etree.SubElement(parent, kind if _XML_NAME.fullmatch(kind) else "node", own | neutral)
    for child in widget.get("children", ()):
        _add(node, child, package)
