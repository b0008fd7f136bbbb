"""JUnit XML, for the lab's runs and for `gradelab eval`."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _
from lxml import etree

from common.storable import shortened
from web.tags import colon

_LONGEST_OUTPUT = 2000
# XML 1.0 cannot hold these, not even escaped.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass
class Test:
    group: str
    name: str
    # `failure`, `error` or `skipped`; empty for a pass.
    mark: str
    message: str = ""
    title: str = ""
    seconds: Decimal | None = None
    # Of a failure.
    input: str | None = None
    expected: str | None = None
    actual: str | None = None
    output: str | None = None


class Suite(NamedTuple):
    name: str
    properties: Mapping[str, object]
    tests: Sequence[Test]


def write(name: str, suites: Sequence[Suite]) -> bytes:
    totals = _totals(test for suite in suites for test in suite.tests)
    root = _element("testsuites", name=name, **totals)
    root.extend(map(_suite, suites))
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _totals(tests: Iterable[Test]) -> dict[str, int]:
    marks = Counter(test.mark for test in tests)
    return {"tests": marks.total(), "failures": marks["failure"], "errors": marks["error"]}


def _suite(suite: Suite) -> etree._Element:
    skipped = sum(test.mark == "skipped" for test in suite.tests)
    element = _element("testsuite", name=suite.name, skipped=skipped, **_totals(suite.tests))
    etree.SubElement(element, "properties").extend(
        _element("property", name=key, value=value) for key, value in suite.properties.items()
    )
    element.extend(map(_case, suite.tests))
    return element


def _case(test: Test) -> etree._Element:
    timed = {} if test.seconds is None else {"time": f"{test.seconds:.3f}"}
    case = _element("testcase", classname=test.group, name=test.name, **timed)
    if test.mark:
        case.append(_element(test.mark, _details(test), message=test.message))
    if test.output:
        case.append(_element("system-out", test.output[:_LONGEST_OUTPUT]))
    return case


def _details(test: Test) -> str:
    texts = {
        _("Input"): test.input,
        _("Expected result"): test.expected,
        _("Actual result"): test.actual,
    }
    parts = (
        f"{label}{colon()}\n{shortened(text, _LONGEST_OUTPUT)}"
        for label, text in texts.items()
        if text
    )
    return "\n\n".join(filter(None, [test.title, *parts]))


def _element(tag: str, text: str = "", /, **attributes: object) -> etree._Element:
    cleaned = {key: _NOT_XML.sub("\ufffd", str(value)) for key, value in attributes.items()}
    element = etree.Element(tag, cleaned)
    element.text = _NOT_XML.sub("\ufffd", text) or None
    return element
