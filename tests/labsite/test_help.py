"""Help answers at once, since a command imports what it needs only when it runs."""

import subprocess
import sys

EVERY_HELP = """
import sys
before = set(sys.modules)
from labsite.cli import main
for arguments in [[], *([name] for name in main.commands)]:
    main([*arguments, "--help"], standalone_mode=False)
loaded = {name.partition(".")[0] for name in sys.modules.keys() - before}
print(*sorted(loaded - sys.stdlib_module_names))
"""


def test_help_loads_no_library_but_click():
    printed = subprocess.check_output([sys.executable, "-c", EVERY_HELP], text=True)
    assert printed.count("Usage:") > 20
    assert set(printed.splitlines()[-1].split()) <= {
        "click",
        "common",
        "evaluations",
        "labsite",
        "methods",
    }
