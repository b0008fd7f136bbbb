"""Loading MuJoCo, which is optional, with whichever rendering library this machine has."""

import logging
import os
import sys
import threading
from ctypes.util import find_library
from functools import cache
from typing import Any

from common import extras
from common.errors import gettext as _
from devices.adapters.contract import DeviceError

# OpenGL's loader is shared by the whole process, so one thread draws at a time.
DRAWING = threading.RLock()
_LIBRARIES = {"osmesa": "OSMesa", "egl": "EGL"}


def mujoco() -> Any:
    require_extra()
    return _loaded()


def version() -> str:
    return f"MuJoCo {mujoco().__version__}"


def missing_extra() -> str:
    return extras.missing("robots", "mujoco", "av", "msgpack")


def require_extra() -> None:
    if advice := missing_extra():
        raise DeviceError(advice)


def missing_rendering() -> str:
    """What to install before anything can be drawn, or nothing."""
    if advice := missing_extra():
        return advice
    if _can_draw():
        return ""
    return _(
        "This machine cannot render, so it has no camera images, previews or videos. Trials "
        "without images still run. Install OSMesa (on Debian or Ubuntu: apt install libosmesa6), "
        "then restart GradeLab."
    )


@cache
def _loaded() -> Any:
    with DRAWING:
        if sys.platform == "linux":
            # MuJoCo reads this as it is imported, and its own default needs a display.
            chosen = os.environ.get("MUJOCO_GL")
            if not chosen or chosen in _LIBRARIES:
                wanted = [chosen] if chosen else _LIBRARIES
                found = (name for name in wanted if find_library(_LIBRARIES[name]))
                os.environ["MUJOCO_GL"] = next(found, "disable")
        import mujoco

        # Otherwise it writes a log file into the current folder.
        mujoco.set_mju_user_warning(logging.getLogger(__name__).info)
        return mujoco


@cache
def _can_draw() -> bool:
    library = _loaded()
    with DRAWING:
        try:
            library.Renderer(library.MjModel.from_xml_string("<mujoco/>"), 16, 16).close()
        except Exception:  # Each of the rendering libraries fails in a way of its own.
            logging.getLogger(__name__).info("No rendering", exc_info=True)
            return False
    return True
