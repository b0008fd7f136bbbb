"""A simulated trial beside a bare MuJoCo loop, and trials spreading over real workers.

Run `python -m benchmarks.robots` for the embedded defaults, and
`python -m tools.servers python -m benchmarks.robots --servers` for PostgreSQL and Redis.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from statistics import median
from typing import Any

import numpy as np
from websockets.sync.client import connect

from devices.adapters import ADAPTERS
from devices.adapters.contract import Finish
from methods.robots.adapters.simulator import Simulator, library, wire
from methods.robots.adapters.simulator.assembly import extent, rgb
from methods.robots.adapters.simulator.robots import built_in
from methods.robots.adapters.simulator.world import TICK, World
from tests.methods.robots.policies import BLIND, practice_policy, tasks, trial

MOST_RATIO = 1.5
STATIC = {"condition": "baseline", "mode": "static"}


class Signing(Simulator):
    """Also says which worker ran the trial."""

    def run(self, *arguments: Any, **options: Any) -> Finish:
        finish = super().run(*arguments, **options)
        finish.measures["worker"] = os.getpid()
        return finish


def bare_loop(url: str, key: str, seed: int, ticks: int) -> Callable[[], None]:
    """Compile, connect, and step for as long as the trial did: no judging, energy or evidence."""
    mujoco, scene = library.mujoco(), tasks()[key].scene_for(STATIC)
    world = World(scene, built_in(scene.robot), seed)
    for sensor in world.spec.sensors:
        world.spec.delete(sensor)
    xml = world.spec.to_xml()
    looks = [
        (world.bodies[t.name], {"shape": t.shape, "size": extent(t), "colour": rgb(t.colour)})
        for t in scene.objects
    ]

    def run() -> None:
        model = mujoco.MjModel.from_xml_string(xml)
        data = mujoco.MjData(model)
        data.qpos[:], data.act[:] = world.data.qpos, world.data.act
        mujoco.mj_forward(model, data)
        hand, done = data.site("hand"), 0
        with connect(url, compression=None, proxy=None) as policy:
            policy.recv()
            while done < ticks:
                observation = {
                    "prompt": scene.instruction.en,
                    "robot": scene.robot,
                    "observation/state": data.qpos[world.joint_positions],
                    "observation/pose": np.append(
                        hand.xpos, np.arctan2(hand.xmat[3], hand.xmat[0])
                    ),
                    "observation/objects": [
                        {**look, "position": data.xpos[b]} for b, look in looks
                    ],
                }
                policy.send(wire.pack(observation))
                for action in wire.unpack(policy.recv(decode=False))["actions"][: ticks - done]:
                    data.ctrl[:] = action
                    mujoco.mj_step(model, data, world.substeps)
                    done += 1

    return run


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    began = time.perf_counter()
    result = work(*arguments, **options)
    return 1000 * (time.perf_counter() - began), result


def cost(url: str, seeds: int) -> float:
    print(f"Milliseconds a trial, median of {seeds} seeds, with the policy in another process")
    print(f"{'Task':8}{'Bare loop':>10}{'Trial':>8}{'Ratio':>7}{'+ video':>9}{'+ images':>10}")
    extras = {} if library.missing_rendering() else {"video": False, "images": True}
    ratios = []
    for key in tasks():
        times = defaultdict(list)
        # The first round warms up.
        for seed in range(seeds + 1):
            spent, finish = timed(trial, url, key, seed=seed)
            if finish.outcome != "pass":
                raise RuntimeError(f"{key}: {finish.note}")
            times["trial"].append(spent)
            ticks = round(float(finish.seconds) / TICK)
            times["bare"].append(timed(bare_loop(url, key, seed, ticks))[0])
        for seed in range(4):
            for name, images in extras.items():
                times[name].append(timed(trial, url, key, seed=seed, video=True, images=images)[0])
        bare, ours, video, images = (
            median(times[name][1:] or [float("nan")])
            for name in ("bare", "trial", "video", "images")
        )
        ratios.append(ours / bare)
        print(f"{key:8}{bare:10.1f}{ours:8.1f}{ratios[-1]:7.2f}{video:9.0f}{images:10.0f}")
    print(f"Highest ratio {max(ratios):.2f}; the aim is at most {MOST_RATIO}")
    return max(ratios)


def spread(lab: Any, url: str, workers: int, trials: int) -> int:
    """Returns how many workers took part."""
    from benchmarks.runs import finished
    from devices.engine import control
    from devices.models import Device

    commission = lab.accepted(declared={"subject": "model", "mode": "static"})
    lab.frozen(commission, tasks=["SIM-05"], trials=trials)
    device = Device.objects.create(
        name=f"For {workers}",
        sample=commission.samples.get(),
        kind="openpi",
        url=url,
        options=BLIND,
        capacity=2 * workers,
        simulated=True,
    )
    checklist = commission.pack.checklist
    auto_run = control.start(
        actor=lab.tester, commission=commission, device=device, build="1", checklist=checklist
    )
    spans = finished([auto_run], trials)
    ends = sorted(ended for _began, ended in spans)
    rate = (len(ends) - 1) / (ends[-1] - ends[0]).total_seconds()
    shares = Counter(attempt.ending.measures["worker"] for attempt in auto_run.run.attempts.all())
    print(f"Workers: {workers}; {rate:.1f} trials a second; shares {sorted(shares.values())}")
    return len(shares)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=15)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--servers", action="store_true")
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    ADAPTERS["openpi"] = "benchmarks.robots:Signing"
    if options.worker:
        from celery.signals import worker_ready

        from labsite.commands.worker import worker

        library.mujoco()
        worker_ready.connect(lambda **_: print(file=sys.__stdout__, flush=True), weak=False)
        worker(["--until-input-ends", "--concurrency=2"])
    if not options.servers:
        for server in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(server, None)
    print(f"{library.version()}, Python {platform.python_version()}, {os.cpu_count()} cores")
    with ExitStack() as stack:
        url = stack.enter_context(practice_policy())
        ratio = cost(url, options.seeds)
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="gradelab-benchmark-"))
        os.environ.update(GRADELAB_HOME=home, DJANGO_SETTINGS_MODULE="labsite.settings")
        from labsite.startup import set_up

        set_up()
        from tests.lab import SmallLab

        lab, command = SmallLab("ydt-6770"), [sys.executable, "-m", "benchmarks.robots", "--worker"]
        for workers in range(1, options.workers + 1):
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            stack.enter_context(process)
            assert process.stdout
            process.stdout.readline()
            took_part = spread(lab, url, workers, options.trials)
    return int(ratio > MOST_RATIO or took_part < options.workers)


if __name__ == "__main__":
    sys.exit(main())
