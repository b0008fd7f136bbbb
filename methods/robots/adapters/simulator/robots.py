"""A robot's model, made ready to stand in a scene."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from common.errors import gettext as _
from devices.adapters.contract import DeviceError
from methods.robots.adapters.simulator.library import mujoco

# A URDF servo gives its joint's whole effort at this error, in radians or metres.
_HINGE_ERROR, _SLIDE_ERROR = 0.03, 0.005


@dataclass(frozen=True, kw_only=True)
class Robot:
    kind: str
    # Of the file as it was uploaded.
    sha256: str
    # `built-in`, or an upload that was declared `official` or is `undeclared`.
    source: str = "undeclared"
    # One document, which names no file but those in `assets`.
    xml: str
    assets: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    is_urdf: bool = False
    # The site or body that a goal means by `robot`. For a base it may be empty: its first body.
    hand: str = "hand"

    def spec(self) -> Any:
        """A fresh `MjSpec`, without the floor and lights that published models often bring."""
        mj = mujoco()
        attached = {name: data for name, data in self.assets.items() if name.endswith(".xml")}
        spec = mj.MjSpec.from_string(self.xml, include=attached, assets=dict(self.assets))
        # Fusing would lose the name of a hand that is fixed to its wrist.
        spec.compiler.fusestatic = False
        planes = [geom for geom in spec.geoms if geom.type == mj.mjtGeom.mjGEOM_PLANE]
        for scenery in (*planes, *spec.lights):
            spec.delete(scenery)
        if not spec.worldbody.bodies:
            raise DeviceError(_("The model has no bodies."))
        if self.is_urdf:
            self._motorise(spec)
        if not spec.actuators:
            raise DeviceError(_("The model has no actuators, so no policy could move it."))
        return spec

    def _motorise(self, spec: Any) -> None:
        """URDF has no actuators. Each joint gets a servo, within the joint's own effort limit."""
        mj = mujoco()
        spec.option.integrator = mj.mjtIntegrator.mjINT_IMPLICITFAST
        # MuJoCo has tied each mimic joint to its leader.
        following = {equality.name1 for equality in spec.equalities}
        for joint in spec.joints:
            slides = joint.type == mj.mjtJoint.mjJNT_SLIDE
            if joint.name in following or not (slides or joint.type == mj.mjtJoint.mjJNT_HINGE):
                continue
            effort = joint.actfrcrange[1] or 50
            servo = spec.add_actuator(
                name=joint.name, target=joint.name, trntype=mj.mjtTrn.mjTRN_JOINT
            )
            limited = joint.range[0] < joint.range[1]
            if self.kind == "base" and not limited:
                servo.set_to_velocity(kv=effort)
            else:
                stiffness = effort / (_SLIDE_ERROR if slides else _HINGE_ERROR)
                servo.set_to_position(kp=stiffness, dampratio=1, inheritrange=limited)
            # A motor's rotor, without which a light link chatters at its effort limit.
            joint.armature = joint.armature or effort * (0.01 if slides else 0.002)
        free = any(joint.type == mj.mjtJoint.mjJNT_FREE for joint in spec.joints)
        if self.kind == "base" and not free:
            spec.worldbody.bodies[0].add_freejoint()
        # Neighbouring links overlap. MuJoCo lets them, except next to a link that is fixed.
        fixed = [body for body in spec.bodies[1:] if _joints_above(body) == 0]
        for body, neighbour in product(fixed, (b for b in spec.bodies if _joints_above(b) == 1)):
            spec.add_exclude(bodyname1=body.name, bodyname2=neighbour.name)


def _joints_above(body: Any) -> int:
    return 0 if body.name == "world" else len(body.joints) + _joints_above(body.parent)


@cache
def built_in(kind: str) -> Robot:
    xml = Path(__file__).with_name(f"{kind}.xml").read_text("utf-8")
    sha256 = hashlib.sha256(xml.encode()).hexdigest()
    return Robot(kind=kind, xml=xml, sha256=sha256, source="built-in")
