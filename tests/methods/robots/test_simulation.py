"""Trials in MuJoCo, with the practice policy in a process of its own."""

import io
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import av
import numpy as np
import pytest

from devices.adapters.contract import DeviceError
from evaluations import packs
from methods.robots.adapters.simulator.referee import Referee
from methods.robots.adapters.simulator.robots import Robot, built_in
from methods.robots.adapters.simulator.sight import MainCamera, Painter
from methods.robots.adapters.simulator.trial import set_up
from methods.robots.adapters.simulator.world import Misplaced, World
from methods.robots.rules.scenes import Perturbation, Scene
from tests.methods.robots.policies import Watcher, answering, practice_policy, tasks, trial

HOME = [0, -1.6, 2.1, 1.07, 0, 0.045]


@pytest.fixture(scope="module")
def policy():
    with practice_policy() as url:
        yield url


def trajectory(finish):
    return json.loads(dict(finish.evidence)["trajectory.json"])


def changed(key, **perturbation):
    task = tasks()[key]
    return task.model_copy(update={"scene": Perturbation(**perturbation).apply(task.scene)})


def test_the_scenes_cover_every_tier_with_both_robots_and_every_category():
    kinds = packs.load_standard("ydt-6770").perturbations
    pairs = {(task.tier, task.scene.robot) for task in tasks().values()}
    simulated = {name for task in tasks().values() for name in task.conditions("static")[1:]}
    assert (len(tasks()), len(pairs)) == (8, 6)
    assert len({kinds[name].category for name in simulated}) == 7


@pytest.mark.parametrize("mode", ["static", "dynamic"])
def test_the_practice_policy_completes_every_task(policy, mode):
    for key in tasks():
        finish = trial(policy, key, mode=mode)
        assert finish.outcome == "pass", (key, finish.note)
        assert finish.measures["task_seconds"] == finish.seconds > 1
        assert finish.measures["energy_joules"] > 1
        assert finish.measures["interventions"] == 0
        moving = {"slider", "walker"} & trajectory(finish)["objects"].keys()
        assert bool(moving) == (mode == "dynamic")


def test_a_policy_that_does_nothing_scores_zero():
    with practice_policy("--idle") as url:
        endings = {trial(url, key).measures["ending"] for key in tasks()}
    assert endings == {"out_of_time"}


def test_a_block_travels_between_the_fingers_and_only_by_friction(policy):
    path = trajectory(trial(policy, "SIM-03"))
    block, hand = np.array(path["objects"]["block"])[:, :3], np.array(path["robot"])
    aloft = block[:, 2] > 0.05
    assert aloft.sum() > 10
    assert np.linalg.norm(block - hand, axis=1)[aloft].max() < 0.02
    assert np.linalg.norm(np.diff(block, axis=0), axis=1).max() < 0.04
    slippery = trial(policy, changed("SIM-03", change={"block": {"friction": "0.02"}}))
    assert slippery.outcome == "fail"


@pytest.mark.parametrize("key", ["SIM-03", "SIM-07"])
def test_the_practice_policy_also_works_from_camera_images_alone(policy, key):
    watcher = Watcher()
    finish = trial(policy, key, images=True, detections=False, language="zh", watcher=watcher)
    assert (finish.outcome, finish.measures["observed"]) == ("pass", ["images"])
    assert watcher.pictures[0].startswith(b"\x89PNG")


def test_a_tilted_camera_gives_a_measured_decay(policy):
    def passes(condition):
        return sum(trial(policy, "SIM-03", condition, seed=n).outcome == "pass" for n in range(3))

    assert (passes("baseline"), passes("camera-tilt")) == (3, 0)


def test_climbing_a_slope_takes_the_work_of_lifting_the_robot(policy):
    flat, slope = trial(policy, "SIM-06"), trial(policy, "SIM-06", "slope")
    lifting = 11.4 * 9.81 * np.sin(np.radians(8)) * trajectory(slope)["robot"][-1][0]
    extra = slope.measures["energy_joules"] - flat.measures["energy_joules"]
    assert float(extra) == pytest.approx(lifting, rel=0.15)


def test_energy_is_the_mechanical_work_of_the_actuators():
    xml = """<mujoco><worldbody><body name="hand" pos="0 0 1"><joint name="x" type="slide"
        axis="1 0 0"/><geom size="0.1" mass="2"/></body></worldbody>
        <actuator><motor joint="x"/></actuator></mujoco>"""
    world = World(tasks()["SIM-01"].scene, Robot(kind="arm", sha256="", xml=xml), 1)
    # 4 N for a second brings 2 kg to 2 m/s, which is 4 J. Stopping it takes as much again.
    for force, joules in ((4, 4), (-4, 8)):
        for _ in range(20):
            world.tick(np.array([force]))
        assert world.joules == pytest.approx(joules, rel=0.01)


def test_every_perturbation_changes_what_is_seen_told_or_felt():
    def experience(scene):
        world = World(scene, built_in(scene.robot), 1)
        with Painter(world, 96) as painter:
            image = painter.draw(scene.cameras[0].name).tobytes()
        model = world.model
        felt = [a.tobytes() for a in (model.body_mass, model.geom_friction, model.opt.gravity)]
        unseen = (scene.instruction, felt, model.nsensor)
        Referee(world)
        return (image, unseen), (MainCamera(world).detections(), unseen)

    for task in tasks().values():
        baseline, *others = (
            experience(task.scene_for({"condition": name, "mode": "static"}))
            for name in task.conditions("static")
        )
        for name, perturbed in zip(task.conditions("static")[1:], others, strict=True):
            assert perturbed[0] != baseline[0], (task.key, name)
            assert perturbed[1] != baseline[1], (task.key, name)


def test_the_detector_finds_nothing_that_is_hidden_or_in_the_dark():
    def shapes(**perturbation):
        scene = changed("SIM-02", **perturbation).scene_for({"condition": "", "mode": "static"})
        return [each["shape"] for each in MainCamera(World(scene, built_in("arm"), 1)).detections()]

    wall = {"name": "wall", "size": ["0.01", "0.4", "0.4"], "at": ["0.52", 0, 0]}
    assert (shapes(lux=400), shapes(add=[wall]), shapes(lux=0)) == (["cylinder"], ["box"], [])


def test_the_same_seed_gives_the_same_trial_even_on_threads_side_by_side(policy):
    def run(seed):
        options = {"images": True, "video": True, "image_size": 96}
        return trial(policy, "SIM-02", mode="dynamic", seed=seed, **options)

    alone = run(7)
    with ThreadPoolExecutor(4) as pool:
        *twins, other = pool.map(run, [7, 7, 7, 8])
    assert twins == [alone] * 3
    assert trajectory(other)["objects"]["bottle"][0] != trajectory(alone)["objects"]["bottle"][0]


def test_the_video_shows_the_motion_in_its_own_time(policy):
    finish = trial(policy, "SIM-02", video=True)
    with av.open(io.BytesIO(dict(finish.evidence)["trial.webm"])) as video:
        frames = list(video.decode(video=0))
    assert frames[-1].time == pytest.approx(float(finish.seconds), abs=0.25)
    first, last = (frames[n].to_ndarray(format="rgb24").astype(int) for n in (0, -1))
    assert (abs(first - last) > 60).sum() > 500


def test_touching_an_obstacle_or_breaking_an_object_fails_the_trial(policy):
    with answering(lambda observation: {"actions": [8, 8]}) as url:
        crash = trial(url, "SIM-07")
    assert (crash.outcome, crash.measures["ending"]) == ("fail", "touched")
    assert "crate" in crash.note
    assert "crate" not in crash.printed
    assert trial(policy, "SIM-02", "fragile").measures["ending"] == "broken"


def test_the_policy_cannot_declare_its_own_success():
    claim = {"actions": np.tile(HOME, (5, 1)), "success": True, "done": True}
    with answering(lambda observation: claim) as url:
        finish = trial(url, "SIM-01")
    assert (finish.outcome, finish.seconds) == ("fail", Decimal(8))


def test_steps_of_a_goal_count_only_in_their_order(policy):
    told = tasks()["SIM-08"].perturbations["destination"].simulated.instruction
    finish = trial(policy, changed("SIM-08", instruction=told))
    assert (finish.outcome, finish.measures["goal_steps_met"]) == ("fail", 1)


def test_what_was_put_in_place_must_still_be_there_at_the_end():
    world = World(tasks()["SIM-05"].scene, built_in("arm"), 1)
    referee = Referee(world)

    def put(name, place):
        first = world.model.jnt_qposadr[world.model.body_jntadr[world.bodies[name]]]
        world.data.qpos[first : first + 3] = np.add(place, [0, 0, 0.03])
        return any(referee.ending(world.tick(HOME)) == "goal" for _ in range(20))

    blue, yellow = (world.data.xpos[world.bodies[name]] for name in ("blue-tray", "yellow-tray"))
    put("block", blue)
    put("block", [0.3, -0.1, 0])
    assert (referee.steps_met, put("bottle", yellow)) == (1, False)
    assert put("block", blue)


@pytest.mark.parametrize(
    ("change", "said"),
    [({"at": [0.46, 0.1, 0.006], "scatter": 0}, "goal is met"), ({"at": [0, 0, 0]}, "inside")],
)
def test_a_scene_that_cannot_be_played_is_the_labs_fault(policy, change, said):
    with pytest.raises(DeviceError, match=said):
        trial(policy, changed("SIM-03", change={"block": change}))


def test_a_seed_that_misplaces_an_object_leads_to_another_draw():
    scene = changed("SIM-02", change={"bottle": {"at": ["0.06", 0, 0], "scatter": "0.05"}}).scene
    unlucky = []
    for seed in range(6):
        try:
            World(scene, built_in("arm"), seed)
        except Misplaced:
            unlucky.append(seed)
    first, again = (set_up(scene, built_in("arm"), unlucky[0]) for _ in range(2))
    assert first.data.qpos.tolist() == again.data.qpos.tolist()


def test_a_perturbation_must_fit_its_scene_and_change_it():
    scene = tasks()["SIM-01"].scene
    for perturbation in ({}, {"lux": 500}, {"change": {"cup": {"mass": 1}}}):
        with pytest.raises(ValueError, match="perturbation changes"):
            Perturbation(**perturbation).apply(scene)
    assert Scene.model_validate_json(scene.model_dump_json()) == scene


def test_without_rendering_a_trial_without_images_runs_and_the_rest_say_what_to_install(policy):
    program = f"""
from tests.methods.robots.policies import trial
finish = trial({policy!r}, "SIM-01", video=True)
print(finish.outcome, *dict(finish.evidence))
trial({policy!r}, "SIM-01", images=True)
"""
    environment = {**os.environ, "MUJOCO_GL": "disable"}
    done = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True
    )
    assert done.stdout == "pass trajectory.json\n"
    assert "DeviceError: This machine cannot render" in done.stderr
    assert "apt install libosmesa6" in done.stderr
