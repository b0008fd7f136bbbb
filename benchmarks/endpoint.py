"""An automatic run on an endpoint that answers at once, beside promptfoo on the same endpoint.

Run `python -m benchmarks.endpoint`, or under `python -m tools.servers` for PostgreSQL and Redis.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import click

from benchmarks import other_writer, peers
from benchmarks.chat_mock import ChatMock
from benchmarks.setting import open_lab

AT_ONCE, GROWTH = 16, 12
PACK = "voice-assistant"
_MAPPING = {
    "body": {"model": "m", "messages": [{"role": "user", "content": "{text}"}]},
    "reply": {"text": "choices[0].message.content"},
}


def _questions(count: int) -> list[tuple[str, str]]:
    """Each with the words that its reply must hold. The mock gets one in ten wrong."""
    return [(f"导航去{n}号门", f"{n}号门") for n in range(count)]


def _answer(question: str) -> str:
    return "没听清" if question.endswith("9号门") else f"好的，{question}"


def ours(lab: Any, mock: ChatMock, count: int) -> tuple[float, bool]:
    """From the form that starts the run until it has finished, with a real worker."""
    from benchmarks.bulk import Browser
    from devices import registry
    from devices.models import AutomaticRun
    from evaluations.models import CaseSet
    from scoring.history import Evaluation
    from scoring.progress import progress_of
    from tests.methods.voice.cabin import case, use_cases

    CaseSet.objects.update(name=f"Before {count}")
    cases = [
        case(f"c{n}", turns=[question], contains=[words])
        for n, (question, words) in enumerate(_questions(count))
    ]
    commission, browser = use_cases(lab, cases), Browser("tester")
    device = registry.save_device(
        actor=lab.tester,
        name=f"For {count}",
        kind="http",
        url=f"{mock.url}/chat/completions",
        options=_MAPPING,
        sample=commission.samples.get(),
        capacity=AT_ONCE,
    )
    page = f"/commissions/{commission.id}/automatic/start/"
    checklist = list(commission.pack.checklist)
    browser.get(page)
    mock.asked.clear()
    with other_writer.writing() as other:
        began = time.perf_counter()
        browser.post(page, device=device.id, build="1", which="all", checklist=checklist)
        while AutomaticRun.objects.get(device=device).state == "running":
            time.sleep(0.05)
        seconds = time.perf_counter() - began
    found = progress_of(Evaluation.of(commission)).counts
    # One more request is the greeting.
    if (found["passed"], found["failed"], len(mock.asked)) != (count * 0.9, count * 0.1, count + 1):
        sys.exit(f"The run went wrong: {found}, after {len(mock.asked)} requests")
    print(f"{count:,} cases: {seconds:.2f} s, another's longest write {other['wait']:.2f} s")
    return seconds, other["wait"] < other_writer.AIM_SECONDS


def promptfoo(folder: Path, mock: ChatMock, count: int) -> float:
    peer = peers.promptfoo(folder)
    # The first is a warm-up.
    for size in (10, count):
        peers.write_promptfoo(folder, mock.url, _questions(size))
        began = time.perf_counter()
        done = subprocess.run(
            [*peer.command, *peers.promptfoo_eval(AT_ONCE)],
            cwd=folder,
            env=os.environ | peer.environment,
            capture_output=True,
            text=True,
        )
        seconds = time.perf_counter() - began
        if peers.promptfoo_passed(done.stdout) != size * 0.9:
            sys.exit(f"{peer.name} went wrong:\n{done.stdout[-2000:]}")
    print(f"{peer.name}: {seconds:.2f} s")
    return seconds


@click.command()
@click.option("--cases", default=2000, help="A multiple of ten.")
@click.option("--large", is_flag=True, help="Also with ten times the cases.")
@click.option("--alone", is_flag=True, help="Without the peer.")
def main(cases: int, large: bool, alone: bool) -> None:
    with (
        tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home,
        ChatMock(_answer) as mock,
    ):
        open_lab(Path(home))
        from tests.lab import SmallLab
        from tests.server import GRADELAB

        lab = SmallLab(PACK)
        with subprocess.Popen([*GRADELAB, "worker", "--until-input-ends"], stdin=subprocess.PIPE):
            # A lab's worker has long since loaded its code.
            ours(lab, mock, 10)
            seconds, met = ours(lab, mock, cases)
            if large:
                tenfold, waited_little = ours(lab, mock, 10 * cases)
                met &= waited_little and tenfold <= GROWTH * seconds
        met &= alone or seconds <= promptfoo(Path(home), mock, cases) / 2
    sys.exit(not met)


if __name__ == "__main__":
    main()
