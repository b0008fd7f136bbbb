"""A maker's MJCF or URDF loads from its archive, and from nowhere else."""

import io
import zipfile

import numpy as np
import pytest

from common.errors import Refusal
from methods.robots.adapters.simulator import archives
from methods.robots.adapters.simulator.world import World
from tests.methods.robots.policies import tasks

MESH = "v 0 0 0\nv {0} 0 0\nv 0 {0} 0\nv 0 0 {0}\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
MJCF = """<mujoco>{}<worldbody><geom type="plane" size="1 1 1"/>
<body name="hand" pos="0 0 1"><joint name="j"/><geom {}/></body></worldbody>
<actuator><position name="a" joint="j"/></actuator></mujoco>"""
INERTIA = """<inertial><mass value="1"/>
<inertia ixx=".01" iyy=".01" izz=".01" ixy="0" ixz="0" iyz="0"/></inertial>"""


def mjcf(extra="", geom='size="0.1"'):
    return MJCF.format(extra, geom)


def meshed(file, compiler=""):
    return mjcf(
        f'<compiler {compiler}/><asset><mesh file="{file}"/></asset>', 'type="mesh" mesh="m"'
    )


def link(name, *shapes):
    parts = (
        f'<collision><origin xyz="{at}"/><geometry>{s}</geometry></collision>' for s, at in shapes
    )
    return f'<link name="{name}">{INERTIA}{"".join(parts)}</link>'


def joint(name, kind, at, more=""):
    ends = f'<parent link="root"/><child link="{name}"/><origin xyz="{at}"/><axis xyz="0 1 0"/>'
    limit = (
        '<limit lower="-1" upper="1" effort="20"/>' if kind == "revolute" else '<limit effort="2"/>'
    )
    return f'<joint name="{name}" type="{kind}">{ends}{limit}{more}</joint>'


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def load(members, kind="arm", hand="hand", **options):
    robot = archives.read_model(zipped(members), "robot.zip", kind=kind, hand=hand, **options)
    scene = tasks()["SIM-01" if kind == "arm" else "SIM-06"].scene
    return World(scene, robot, 1)


def test_includes_mesh_folders_and_attached_models_are_found_in_the_archive():
    members = {
        "机器人\\scene.xml": '\ufeff<mujoco><include file="parts/arm.xml"/></mujoco>',
        "机器人/parts/arm.xml": meshed("m.OBJ", 'meshdir="../shared"')
        .replace("</body>", '<attach model="tool" body="hand" prefix="tool-"/></body>')
        .replace("<asset>", '<asset><model name="tool" file="tool.xml"/>'),
        "机器人/parts/tool.xml": mjcf(),
        "shared/m.OBJ": MESH.format(0.1),
        "__MACOSX/机器人/._scene.xml": "\0",
    }
    world = load(members, main="scene.xml")
    assert (world.action_names, world.model.nmesh) == (["a", "tool-a"], 1)
    assert (world.model.geom_type == 0).sum() == 1, "the scene's floor is the only one"
    with pytest.raises(Refusal, match=r"main file, one of: .*arm\.xml"):
        load(members)


def test_two_makers_meshes_of_one_name_are_not_confused():
    worlds = [load({"a.xml": meshed("m.obj"), "m.obj": MESH.format(size)}) for size in (0.1, 0.2)]
    small, large = (world.model.body("robot/hand").mass[0] for world in worlds)
    assert large == pytest.approx(8 * small)


@pytest.mark.parametrize(
    "document",
    [
        meshed("OUTSIDE/m.obj"),
        meshed("../../../../../../../..OUTSIDE/m.obj"),
        meshed("m.obj"),
        meshed("m.obj", 'meshdir="OUTSIDE"'),
        meshed("m.obj", 'assetdir="OUTSIDE"'),
        meshed("file://OUTSIDE/m.obj"),
        meshed("OUTSIDE/m.obj").replace("<asset>", '<asset xmlns="urn:x">'),
        mjcf('<asset><texture type="cube" name="t" fileup="OUTSIDE/m.png"/></asset>'),
        mjcf('<asset><hfield name="h" size="1 1 1 1" file="OUTSIDE/m.png"/></asset>'),
        mjcf('<asset><model name="x" file="OUTSIDE/r.xml"/></asset>'),
        '<mujoco><include file="OUTSIDE/r.xml"/></mujoco>',
        '<mujoco><include xmlns="urn:x" file="OUTSIDE/r.xml"/></mujoco>',
        "<robot>" + link("hand", ('<mesh filename="OUTSIDE/m.obj"/>', "0 0 0")) + "</robot>",
    ],
    ids=range(13),
)
def test_a_model_cannot_reach_a_file_outside_its_archive(document, tmp_path, monkeypatch):
    (tmp_path / "m.obj").write_text(MESH.format(0.1))
    (tmp_path / "r.xml").write_text(mjcf())
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Refusal, match="not in its archive"):
        load({"a.xml": document.replace("OUTSIDE", str(tmp_path))})


@pytest.mark.parametrize(
    ("members", "said"),
    [
        ({"a.xml": mjcf('<extension><plugin plugin="mujoco.pid"/></extension>')}, "plugin"),
        ({"a.xml": '<!DOCTYPE m [<!ENTITY e SYSTEM "b.txt">]><mujoco>&e;</mujoco>'}, "DOCTYPE"),
        ({"a.xml": '<mujoco><include file="a.xml"/></mujoco>'}, "includes itself"),
        ({"a.xml": meshed("m.usd"), "m.usd": ""}, "cannot be loaded"),
        ({"a.xml": "<mujoco>\n<body></mujoco>"}, "line 2"),
        ({"a.xml": ""}, "line 1"),
        ({"a.xml": "<svg/>"}, "neither MJCF nor URDF"),
        ({"a.urdf": '<robot><xacro:include filename="b"/></robot>'}, "xacro"),
        ({"a.txt": ""}, "no .xml or .urdf"),
        ({"a.xml": "<mujoco/>"}, "no bodies"),
        ({"a.xml": mjcf().replace('<position name="a" joint="j"/>', "")}, "no actuators"),
        ({"a.xml": mjcf().replace('"hand"', '"paw"')}, "no site or body named “hand”"),
        ({"a.xml": mjcf(geom='size="big"')}, "MuJoCo cannot build"),
        ({"a.xml": mjcf('<option timestep="1e-9"/>')}, "time step"),
        ({str(n): "" for n in range(2001)}, "more than 2000 files"),
        ({"a.xml": "<mujoco>" + " " * 6_000_000 + "</mujoco>"}, "larger than 5 MB"),
    ],
    ids=range(16),
)
def test_a_model_that_cannot_be_used_is_refused_with_its_cause(members, said):
    with pytest.raises(Refusal, match=said):
        load(members)


def test_an_archive_is_refused_if_it_is_damaged_or_unpacks_too_far(monkeypatch):
    whole = zipped({"a.xml": mjcf(), "b.bin": bytes(2**21)})
    for content in (whole[:-30], zipped({"a.xml": mjcf()}, zipfile.ZIP_BZIP2)):
        with pytest.raises(Refusal, match="damaged"):
            archives.read_model(content, "a.zip", kind="arm")
    monkeypatch.setattr(archives, "MOST_UNPACKED_BYTES", 2**20)
    with pytest.raises(Refusal, match="or 1 MB"):
        archives.read_model(whole, "a.zip", kind="arm")


def test_a_model_cannot_switch_off_gravity_or_contact():
    options = '<option gravity="0 0 0"><flag contact="disable" gravity="disable"/></option>'
    world = load({"a.xml": mjcf(options)})
    assert (world.model.opt.gravity[2], world.model.opt.disableflags) == (-9.81, 0)


def test_actions_that_blow_the_simulation_up_are_noticed():
    world = load({"a.xml": mjcf(geom='size="0.01"').replace("<position", "<motor")})
    world.tick(np.array([0]))
    assert not world.is_unstable()
    world.tick(np.array([1e9]))
    assert world.is_unstable()


def test_a_urdf_arm_gets_servos_that_its_mimic_joints_follow():
    shape = ('<mesh filename="package://maker/meshes/m.obj"/>', "0 0 0")
    parts = [
        link("root", ('<box size=".2 .2 .2"/>', "0 0 .5")),
        link("hand", shape).replace(
            "</link>", '<visual><geometry><mesh filename="x.dae"/></geometry></visual></link>'
        ),
        link("twin"),
        joint("hand", "revolute", "0 0 .5", '<drake:rotor value="1"/>'),
        joint("twin", "revolute", "0 0 .5", '<mimic joint="hand" multiplier="-1"/>'),
        '<gazebo><plugin filename="libgazebo_ros_control.so"/></gazebo>',
    ]
    urdf = f'<robot name="r">{"".join(parts)}</robot>'
    world = load({"maker/urdf/r.urdf": urdf, "maker/meshes/m.obj": MESH.format(0.1)})
    for _ in range(20):
        world.tick(np.array([0.5]))
    assert world.action_names == ["hand"]
    assert world.data.qpos[world.joint_positions] == pytest.approx([0.5, -0.5], abs=0.02)


def test_a_urdf_base_stands_on_the_floor_and_drives():
    corners = {
        f"w{n}": f"{x} {y} 0"
        for n, (x, y) in enumerate([(0.2, 0.2), (0.2, -0.2), (-0.2, 0.2), (-0.2, -0.2)])
    }
    wheels = (
        link(name, ('<sphere radius=".1"/>', "0 0 0")) + joint(name, "continuous", at)
        for name, at in corners.items()
    )
    body = link("root", ('<box size=".3 .3 .05"/>', "0 0 0"))
    world = load({"r.urdf": f'<robot name="r">{body}{"".join(wheels)}</robot>'}, "base", "")
    assert world.hand[2] == pytest.approx(0.1)
    for _ in range(20):
        world.tick(np.full(4, 5))
    assert world.hand[0] == pytest.approx(0.5, abs=0.05)
