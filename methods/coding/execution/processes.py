"""Running a program in a fresh sandbox, within limits, and reading how it ended."""

import os
import secrets
import selectors
import signal
import socket
import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import IO

import psutil

from common.errors import gettext as _
from methods.coding.execution import sandbox
from methods.coding.execution.outcomes import COMPILING, Cause, LabFault, Limits, NotRun, Outcome
from methods.coding.execution.sandbox import SCRATCH, View

_LOOK_EVERY = 0.1
_START_SECONDS = 60
_REPORTED: tuple[Cause, ...] = ("failed", "syntax", "error", "exited", "memory", "disk")
_KEPT_CHARACTERS = 2000
# What Node, C++ and Go print as they abort.
_OUT_OF_MEMORY = (b"out of memory", b"OOM", b"bad_alloc", b"cannot allocate memory")
_STARTED, _COMPILED = b"started\n", b"compiled\n"
_BUILD = "set -e; echo started >&0; {script}\ncat /tmp/built >&0"


@dataclass
class ProcessEnd:
    status: int = 0
    # The limit at which it was stopped.
    limit: Cause | None = None
    output: bytearray = field(default_factory=bytearray)
    report: bytearray = field(default_factory=bytearray)


def run_paired(program: Sequence[str], view: View, job: bytes, limits: Limits) -> Outcome:
    """The program is the tests' process. It starts the answer's, and reads the job as its input.

    It gets five descriptors as arguments: the report, then the read and write ends of the pipe for
    requests to the answer, and of the one for its replies. It reports `broken` or `started` before
    the answer runs, and then a cause with its detail.
    """
    with _in_memory(job) as given, ExitStack() as stack:
        report, *handed = (
            stack.enter_context(os.fdopen(end, mode))
            for _pipe in ("report", "requests", "replies")
            for end, mode in zip(os.pipe(), ("rb", "wb"), strict=True)
        )
        program = [*program, *(str(end.fileno()) for end in handed)]
        with _start(program, view, limits, given.fileno(), handed) as process:
            return _outcome(_Watch(process, report.fileno(), limits).to_the_end(), b"passed\n")


def run_with_token(
    program: Sequence[str], view: View, job: Sequence[str], limits: Limits, compiles: bool = False
) -> Outcome:
    """For a program whose answer could reach the report. Only a random token counts as a pass.

    Its input is a socket, on which it reads the token and the job's texts, each ended by NUL,
    before the answer runs. It reports there too, with the token in place of `passed`. One that
    `compiles` says `compiled` after `started`, and its time counts from then.
    """
    token = secrets.token_hex(16)
    given = "".join(text.replace("\0", "\ufffd") + "\0" for text in (token, *job))
    ending = _converse(program, view, given.encode(errors="replace"), limits, compiles)
    ending.report = ending.report.replace(_STARTED + _COMPILED, _STARTED, 1)
    return _outcome(ending, f"{token}\n".encode())


def build(script: str, view: View, given: str = "") -> bytes:
    """What a shell script leaves in /tmp/built, in a sandbox of its own. Raises `NotRun`."""
    program = ["/bin/sh", "-c", _BUILD.format(script=script)]
    limits = replace(COMPILING, output=COMPILING.disk)
    ending = _converse(program, view, given.encode(errors="replace"), limits)
    _require_started(ending)
    if ending.limit or ending.status:
        said = _kept(ending.output[:_KEPT_CHARACTERS]).strip()
        raise NotRun(Outcome(ending.limit or "syntax", said))
    return bytes(ending.report).removeprefix(_STARTED)


def _converse(
    program: Sequence[str], view: View, given: bytes, limits: Limits, compiles: bool = False
) -> ProcessEnd:
    """Unlike a file, a socket cannot be read a second time."""
    ours, theirs = socket.socketpair()
    most = replace(limits, seconds=limits.seconds + COMPILING.seconds) if compiles else limits
    with ours:
        with theirs:
            process = _start(program, view, most, theirs.fileno(), [])
        with process:
            # Every program reads its input first. If it ends instead, its output says why.
            ours.settimeout(_START_SECONDS)
            with suppress(OSError):
                ours.sendall(given)
                ours.shutdown(socket.SHUT_WR)
            return _Watch(process, ours.fileno(), limits, compiles).to_the_end()


def _start(
    program: Sequence[str], view: View, limits: Limits, given: int, handed: Sequence[IO[bytes]]
) -> "subprocess.Popen[bytes]":
    """Closes `handed` once the process has them."""
    with ExitStack() as stack:
        contents = (sandbox.system_call_filter(), *view.files.values())
        rules, *files = (stack.enter_context(_in_memory(each)).fileno() for each in contents)
        process = subprocess.Popen(
            sandbox.command(program, view, limits, rules, files),
            stdin=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=[rules, *files, *(stack.enter_context(end).fileno() for end in handed)],
            env={},
            cwd="/",
        )
    if view.proc and process.stdout:
        # So that /dev/stderr can be opened, also where the sandbox has another user.
        os.fchmod(process.stdout.fileno(), 0o222)
    return process


def _in_memory(content: bytes) -> IO[bytes]:
    file = os.fdopen(os.memfd_create("job", os.MFD_CLOEXEC), "w+b")
    file.write(content)
    file.seek(0)
    return file


@dataclass
class _Watch:
    """Stops a sandbox at the limits that its processes share. Its clock starts with its report."""

    process: "subprocess.Popen[bytes]"
    report: int
    limits: Limits
    compiling: bool = False
    ending: ProcessEnd = field(default_factory=ProcessEnd)
    # Processor time that is not the answer's.
    spent: float = 0

    def to_the_end(self) -> ProcessEnd:
        try:
            self.ending.limit = self._limit_reached()
        finally:
            # The sandbox's processes die with their namespace.
            self.process.kill()
        self.ending.status = self.process.wait()
        return self.ending

    @property
    def _time(self) -> Limits:
        return COMPILING if self.compiling else self.limits

    def _limit_reached(self) -> Cause | None:
        ending, now = self.ending, time.monotonic
        assert self.process.stdout, "it was opened with a pipe"
        next_look, deadline = now() + _LOOK_EVERY, now() + _START_SECONDS
        with selectors.PollSelector() as streams:
            streams.register(self.process.stdout, selectors.EVENT_READ, ending.output)
            streams.register(self.report, selectors.EVENT_READ, ending.report)
            # bubblewrap holds the output open until it ends, whatever the code closes.
            while streams.get_map():
                for stream, _events in streams.select(_LOOK_EVERY):
                    if not (data := _read(stream.fd)):
                        streams.unregister(stream.fileobj)
                    elif stream.data is ending.report and not ending.report:
                        deadline = now() + self._time.clock_seconds
                    stream.data.extend(data)
                if self.compiling and ending.report.startswith(_STARTED + _COMPILED):
                    self.compiling, self.spent = False, self._usage()[0]
                    deadline = now() + self.limits.clock_seconds
                if max(len(ending.output), len(ending.report)) > self.limits.output:
                    return "output"
                if now() > deadline:
                    return "time"
                # Before the first report, the sandbox is still being built.
                if ending.report and now() >= next_look:
                    if passed := self._past_limit():
                        return passed
                    next_look = now() + _LOOK_EVERY
        self.process.wait()
        return None

    def _past_limit(self) -> Cause | None:
        seconds, memory, files = self._usage()
        if memory > self.limits.memory:
            return "memory"
        if files > self.limits.files:
            return "disk"
        return "time" if seconds - self.spent > self._time.seconds else None

    def _usage(self) -> tuple[float, int, int]:
        seconds, memory, files = 0.0, 0, 0
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error, OSError):
                # Its own time, and that of the children it has waited for.
                seconds += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
                files = max(files, _files(process.pid))
        return seconds, memory, files


def _read(descriptor: int) -> bytes:
    # A socket is reset if its other end closes with input unread.
    with suppress(ConnectionResetError):
        return os.read(descriptor, 1 << 16)
    return b""


def _files(pid: int) -> int:
    """Empty files take the kernel's memory, though none of the disk's size."""
    disks = [os.statvfs(f"/proc/{pid}/root{folder}") for folder in SCRATCH]
    return sum(disk.f_files - disk.f_ffree for disk in disks)


def _require_started(ending: ProcessEnd) -> None:
    first, _newline, rest = bytes(ending.report[: 4 * _KEPT_CHARACTERS]).partition(b"\n")
    # The first line is written before the code runs, so the code cannot blame the lab.
    if first == b"broken":
        raise LabFault(_("The case's tests cannot be run: %s") % _kept(rest))
    if first != b"started":
        said = _kept(ending.output).strip().rstrip(".")
        raise sandbox.refusal(said or f"exit status {ending.status}")
    if ending.status < 0 and not ending.limit:
        raise LabFault(_("The sandbox was stopped from outside."))


def _outcome(ending: ProcessEnd, passed: bytes) -> Outcome:
    _require_started(ending)
    output, rest = _kept(ending.output), bytes(ending.report).removeprefix(_STARTED)
    if ending.limit:
        return Outcome(ending.limit, output=output)
    if rest == passed:
        # Node's own test runner tells of a failure only through the exit status.
        return Outcome("failed" if ending.status else "passed", output=output)
    said, _newline, detail = rest.partition(b"\n")
    if said in (b"exited", b"") and any(sign in ending.output for sign in _OUT_OF_MEMORY):
        return Outcome("memory", output=output)
    if cause := next((cause for cause in _REPORTED if cause.encode() == said), None):
        return Outcome(cause, _kept(detail), output)
    if ending.status == 128 + signal.SIGXCPU:
        return Outcome("time", output=output)
    return Outcome("exited", f"Exit status {ending.status}.", output)


def _kept(written: bytes | bytearray) -> str:
    text = written[-4 * _KEPT_CHARACTERS :].decode(errors="replace")
    return text[-_KEPT_CHARACTERS:].replace("\0", "\ufffd")
