"""The bubblewrap command: what code can see, and the limits that the kernel holds it to."""

import errno
import math
import os
import platform
import shutil
import site
import struct
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from common.errors import gettext as _
from methods.coding.execution.outcomes import Limits, NoSandbox

_SYSTEM = (
    *("/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64"),
    *("/usr/share/nodejs", "/usr/share/zoneinfo", "/etc/ld.so.cache"),
)
_ENVIRONMENT = {"PATH": "/usr/bin:/bin", "HOME": "/tmp", "LANG": "C.UTF-8", "TZ": "UTC"}
_NOBODY = "65534"
_OPEN_FILES = 128
SCRATCH = ("/tmp", "/dev/shm")
LIBRARIES = "/libraries"
PROGRAM = "/program"
# A machine to its AUDIT_ARCH value, in the order of the numbers below.
MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
_DENIED = {
    # Memory that belongs to no process.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "msgget": (68, 186),
    "semget": (64, 190),
    # The kernel's keyrings have no namespace.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # The answer's way into the memory and the pipes of the tests' process.
    "ptrace": (101, 117),
    "process_vm_readv": (310, 270),
    "process_vm_writev": (311, 271),
    "pidfd_getfd": (438, 438),
    # Large parts of the kernel that no answer needs.
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
    "io_uring_setup": (425, 425),
}
_SOCKET = (41, 198)
# Unix, IPv4 and IPv6 sockets stay inside the network namespace; a VM's vsock would not.
_FAMILIES = (1, 2, 10)
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _REFUSE = 0x7FFF0000, 0x00050000 | errno.EPERM
_X32_CALLS = 0x40000000


@dataclass(frozen=True)
class View:
    """What a sandbox shows besides the system's programs. All of it is read-only."""

    # The files and folders of the toolchain, each under its own path.
    needs: Sequence[Path] = ()
    # By their names in `LIBRARIES`.
    libraries: Mapping[str, Path] = field(default_factory=dict)
    # By their whole paths, usually in `PROGRAM`.
    files: Mapping[str, bytes] = field(default_factory=dict)
    environment: Mapping[str, str] = field(default_factory=dict)
    # Through /proc the sandbox's processes can read each other's memory.
    proc: bool = False


def system_call_filter() -> bytes:
    if sys.platform != "linux" or platform.machine() not in MACHINES:
        raise refusal(_("it needs Linux on x86-64 or ARM64"))
    return _compiled_filter(platform.machine())


def command(
    program: Sequence[str], shown: View, limits: Limits, filter_fd: int, file_fds: Sequence[int]
) -> list[str]:
    """`file_fds` hold the contents of `shown.files`."""
    bwrap = _installed("bwrap", "bubblewrap")
    tools = [_installed(name, "util-linux") for name in ("prlimit", "setpriv")]
    view = _view([*shown.needs, *map(Path, [bwrap, *tools])])
    placed = [(str(path), f"{LIBRARIES}/{name}") for name, path in shown.libraries.items()]
    outer = [word for source, place in placed for word in ("--ro-bind", source, place)]
    inner = [*outer] if os.getuid() or not outer else ["--ro-bind", LIBRARIES, LIBRARIES]
    for descriptor, place in zip(file_fds, shown.files, strict=True):
        inner += ["--perms", "0555", "--ro-bind-data", str(descriptor), place]
    if shown.proc:
        # Root's outer sandbox has only these processes too, and forbids mounting another.
        inner += ["--proc", "/proc"] if os.getuid() else ["--ro-bind", "/proc", "/proc"]
    environment = {**_ENVIRONMENT, **shown.environment}
    scratch = [word for path in SCRATCH for word in ("--size", str(limits.disk), "--tmpfs", path)]
    isolated = [
        *(bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent"),
        *("--new-session", "--cap-drop", "ALL", "--seccomp", str(filter_fd)),
        *("--uid", _NOBODY, "--gid", _NOBODY, "--hostname", "sandbox", "--clearenv"),
        *(word for pair in environment.items() for word in ("--setenv", *pair)),
        *("--setenv", "PYTHONHASHSEED", "0"),
        *("--dev", "/dev", *scratch, *view, *inner, "--chdir", "/tmp"),
        # Both are in memory and have no size of their own.
        *("--remount-ro", "/dev", "--remount-ro", "/"),
        tools[0],
        f"--data={limits.memory}",
        f"--nproc={limits.processes}",
        f"--cpu={math.ceil(limits.seconds) + 1}",
        *(f"--nofile={_OPEN_FILES}", "--core=0", "--", *program),
    ]
    if os.getuid():
        return isolated
    # The process limit does not apply to root. So root only mounts the files,
    # which may lie in folders closed to others, and an ordinary user starts the sandbox in it.
    return [
        *(bwrap, "--unshare-pid", "--die-with-parent", "--dev", "/dev", "--proc", "/proc"),
        *("--dir", "/tmp", "--dir", LIBRARIES, *view, *outer, "--cap-drop", "ALL"),
        *("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"),
        *(tools[1], f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"),
        *("--inh-caps=-all", "--", *isolated),
    ]


def refusal(why: str) -> NoSandbox:
    message = _("Generated code is run only in a sandbox, and this machine has none: %s.")
    return NoSandbox(message % why)


def _installed(name: str, package: str) -> str:
    if path := shutil.which(name):
        return os.path.realpath(path)
    names = {"program": name, "package": package}
    raise refusal(_("%(program)s is missing; install the package %(package)s") % names)


def _view(needs: Sequence[Path]) -> list[str]:
    words: list[str] = []
    shown: list[Path] = []
    for path in [*map(Path, _SYSTEM), *needs]:
        if path.is_symlink() and path.parent == Path("/"):
            words += ["--symlink", str(path.readlink()), str(path)]
        elif path.exists() and not any(map(path.is_relative_to, shown)):
            words += ["--dir", str(path.parent), "--ro-bind", str(path), str(path)]
            shown.append(path)
    hidden: list[Path] = []
    for path in sorted({folder.resolve() for folder in _lab_folders() if folder.is_dir()}):
        if any(map(path.is_relative_to, shown)) and not any(map(path.is_relative_to, hidden)):
            words += ["--tmpfs", str(path), "--remount-ro", str(path)]
            hidden.append(path)
    return words


def _lab_folders() -> list[Path]:
    """GradeLab with its cases, and the lab's data, may be installed inside a system folder."""
    folders = [*site.getsitepackages([sys.base_prefix, sys.prefix]), os.getenv("GRADELAB_HOME")]
    return [Path(__file__).parents[3], *(Path(folder) for folder in folders if folder)]


def _compiled_filter(machine: str) -> bytes:
    """Denies the system calls that would get round the limits or reach outside the namespaces.

    It is classic BPF, as bubblewrap's `--seccomp` reads it.
    """
    column = list(MACHINES).index(machine)
    refuse, allow = (_RETURN, 0, 0, _REFUSE), (_RETURN, 0, 0, _ALLOW)
    steps = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, MACHINES[machine]), refuse]
    steps += [(_LOAD, 0, 0, _NUMBER), (_IF_AT_LEAST, 0, 1, _X32_CALLS), refuse]
    for numbers in _DENIED.values():
        steps += [(_IF_EQUAL, 0, 1, numbers[column]), refuse]
    steps += [(_IF_EQUAL, 1, 0, _SOCKET[column]), allow, (_LOAD, 0, 0, _FIRST_ARGUMENT)]
    for family in _FAMILIES:
        steps += [(_IF_EQUAL, 0, 1, family), allow]
    return b"".join(struct.pack("=HBBI", *step) for step in [*steps, refuse])
