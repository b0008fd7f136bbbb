"""SQL on a scratch SQLite database, in a process of its own that can open no file."""

import json
import subprocess
import sys
from pathlib import Path
from typing import cast, get_args

from common.errors import gettext as _
from methods.coding.execution.outcomes import Cause, LabFault, Limits, Outcome
from methods.coding.rules.replies.source import MAX_CODE

_HARNESS = Path(__file__).with_name("harness") / "sql.py"
_START_SECONDS = 10


def run_sql(
    answer: str,
    *,
    reference: str,
    setup: str = "",
    ordered: bool = False,
    limits: Limits | None = None,
) -> Outcome:
    """Compares the last result of each, or every table if the reference returns no result."""
    limits = limits or Limits()
    if len(answer) > MAX_CODE:
        return Outcome("output", f"The code is longer than {MAX_CODE} characters.")
    job = {"answer": answer, "reference": reference, "setup": setup}
    bounds = {"seconds": limits.seconds, "memory": limits.memory, "output": limits.output}
    try:
        printed = subprocess.run(
            [sys.executable, "-IS", "-X", "utf8", str(_HARNESS)],
            input=json.dumps({**job, **bounds, "ordered": ordered}).encode(),
            capture_output=True,
            timeout=limits.clock_seconds + _START_SECONDS,
        ).stdout
    except subprocess.TimeoutExpired as late:
        # One long step, such as a search in a huge text, cannot be interrupted from inside.
        printed = (late.stdout or b"") + b"time"
    except OSError as error:
        raise LabFault(_("The scratch database could not be started.")) from error
    first, cause, *detail = [*printed.decode(errors="replace").splitlines(), "", ""]
    if first == "broken":
        raise LabFault(_("The case's tests cannot be run: %s") % cause)
    if first != "started" or cause not in get_args(Cause):
        raise LabFault(_("The scratch database could not be started."))
    return Outcome(cast(Cause, cause), "\n".join(detail).strip()[:2000])
