"""Do a published set's references pass, and do emptied ones fail?

python -m benchmarks.published_sets FILE...
"""

import sys
import time
from pathlib import Path

from django.conf import settings

from common.errors import Refusal


def main() -> None:
    settings.configure(USE_I18N=False)
    from evaluations import packs
    from evaluations.case_sets import reading
    from methods.coding.services import checks

    standard = packs.load_standard("code-assistant")
    for path in map(Path, sys.argv[1:]):
        started, grid = time.monotonic(), reading.open_grid(standard, path.read_bytes(), path.name)
        mapping = reading.suggest(standard, grid.headings)
        changes = reading.read_changes(standard, grid, mapping, try_out=False)
        faults = [remark for _row, remark in reading.problems_of(changes)]
        for case in changes.to_write():
            try:
                checks.require_sound(case)
            except Refusal as refusal:
                faults.append(f"{case.key}: {refusal}")
        sound, seconds = len(changes.rows) - len(faults), time.monotonic() - started
        print(f"{path.name}: {sound} of {len(changes.rows)} sound, in {seconds:.0f} s", flush=True)
        for fault in faults:
            print(f"  {fault[:300]!r}", flush=True)


if __name__ == "__main__":
    main()
