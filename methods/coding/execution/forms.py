"""Structural checks of answers that are not run: JSON and BPMN 2.0."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NoReturn

from lxml import etree

from common.errors import gettext as _
from methods.coding.execution.outcomes import LabFault, Outcome
from methods.coding.rules.replies.source import MAX_CODE

_BPMN = "{http://www.omg.org/spec/BPMN/20100524/MODEL}"
_CONTAINERS = ("subProcess", "transaction")
_OTHER_NODES = ("task", "callActivity", "adHocSubProcess", *_CONTAINERS)
_SHOWN = 10


def check_json(answer: str, schema: str = "") -> Outcome:
    """Strict JSON, which fits the JSON Schema if one is given as text."""
    if len(answer) > MAX_CODE:
        return _too_long()
    try:
        value = json.loads(answer, parse_constant=_no_constant, object_pairs_hook=_unique_keys)
        return _outcome(_schema_problems(value, schema) if schema.strip() else iter(()))
    except ValueError as error:
        return Outcome("syntax", str(error))
    except RecursionError:
        return Outcome("form", "It is nested too deeply.")


def check_bpmn(answer: str) -> Outcome:
    """Well-formed BPMN 2.0 in which each step lies on a path from a start to an end."""
    if len(answer) > MAX_CODE:
        return _too_long()
    parser = etree.XMLParser(resolve_entities=False, no_network=True, encoding="utf-8")
    try:
        root = etree.fromstring(answer.strip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        return Outcome("syntax", str(error))
    return _outcome(_bpmn_problems(root))


def _outcome(problems: Iterator[str]) -> Outcome:
    found = [problem[:300] for problem in islice(problems, _SHOWN)]
    return Outcome("form", "\n".join(found)) if found else Outcome("passed")


def _too_long() -> Outcome:
    return Outcome("output", f"The answer is longer than {MAX_CODE} characters.")


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON.")


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(value := dict(pairs)) < len(pairs):
        raise ValueError("A key appears twice in one object.")
    return value


def _schema_problems(value: object, text: str) -> Iterator[str]:
    from jsonschema import Draft202012Validator, SchemaError, validators
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    try:
        schema = json.loads(text)
        kind = validators.validator_for(schema, Draft202012Validator)
        kind.check_schema(schema)
        # With a registry of its own, it fetches no schema from the network.
        for error in kind(schema, registry=Registry()).iter_errors(value):
            yield f"{error.json_path}: {error.message}"
    except (ValueError, TypeError, SchemaError, Unresolvable) as error:
        raise LabFault(_("The case's JSON Schema cannot be used.")) from error


def _bpmn_problems(root: etree._Element) -> Iterator[str]:
    if root.getroottree().docinfo.doctype:
        yield "BPMN has no DOCTYPE."
    if root.tag != f"{_BPMN}definitions":
        yield "The root is not BPMN 2.0's definitions element."
        return
    ids = Counter(element.get("id") for element in root.iter(f"{_BPMN}*"))
    yield from (f"The id {name} is used twice." for name, n in ids.items() if name and n > 1)
    # A pool that is drawn as a black box has an empty process.
    processes = [process for process in root.iter(f"{_BPMN}process") if _nodes(process)]
    if not processes:
        yield "There is no process with any step."
    inner = [part for name in _CONTAINERS for part in root.iter(_BPMN + name) if _nodes(part)]
    for process in processes + inner:
        yield from _flow_problems(process)


def _kind(element: etree._Element) -> str:
    return str(element.tag).removeprefix(_BPMN)


def _nodes(process: etree._Element) -> dict[str, etree._Element]:
    return {
        child.get("id", ""): child
        for child in process.iterchildren(f"{_BPMN}*")
        if _kind(child).endswith(("Event", "Task", "Gateway")) or _kind(child) in _OTHER_NODES
    }


def _flow_problems(process: etree._Element) -> Iterator[str]:
    nodes = _nodes(process)
    if "" in nodes:
        yield "A step has no id."
    starts, ends = (
        {name for name, node in nodes.items() if _kind(node) == kind}
        for kind in ("startEvent", "endEvent")
    )
    for events, kind in ((starts, "start"), (ends, "end")):
        if not events:
            yield f"{process.get('id', 'A process')} has no {kind} event."
    steps = []
    for flow in process.iterchildren(f"{_BPMN}sequenceFlow"):
        source, target = flow.get("sourceRef", "?"), flow.get("targetRef", "?")
        steps.append((source, target))
        if source not in nodes or target not in nodes:
            yield f"The flow from {source} to {target} names a step that its process lacks."
        elif source in ends or target in starts:
            yield f"The flow from {source} to {target} leaves an end or enters a start."
    steps += _steps_without_flows(nodes)
    reached = _reach(starts, steps)
    ending = _reach(ends, [(target, source) for source, target in steps])
    for name, node in nodes.items():
        if _stands_aside(node) or not (starts and ends):
            continue
        if name not in reached:
            yield f"No way leads from a start to {name}."
        elif name not in ending:
            yield f"No way leads from {name} to an end."


def _steps_without_flows(nodes: dict[str, etree._Element]) -> Iterator[tuple[str, str]]:
    """From a task to its boundary events, and between link events of one name."""
    links = {
        name: link.get("name")
        for name, node in nodes.items()
        for link in node.iterchildren(f"{_BPMN}linkEventDefinition")
    }
    catches = {link: name for name, link in links.items() if "Catch" in _kind(nodes[name])}
    yield from ((name, catches[link]) for name, link in links.items() if link in catches)
    for name, node in nodes.items():
        if task := node.get("attachedToRef"):
            yield task, name


def _stands_aside(node: etree._Element) -> bool:
    """Event sub-processes and compensation are started by events, not by flows."""
    flags = (node.get("triggeredByEvent"), node.get("isForCompensation"))
    return "true" in flags or node.find(f"{_BPMN}compensateEventDefinition") is not None


def _reach(origins: set[str], steps: list[tuple[str, str]]) -> set[str]:
    following = defaultdict(set)
    for source, target in steps:
        following[source].add(target)
    reached, waiting = set(origins), list(origins)
    while waiting:
        new = following[waiting.pop()] - reached
        reached |= new
        waiting += new
    return reached
