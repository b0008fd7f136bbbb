"""A real robot behind rosbridge. docs/robots-connect.md says what its topics carry."""

from methods.robots.adapters.rosbridge.adapter import RosRig

__all__ = ["RosRig"]
