"""The wheel without extras, with its real dependencies and nothing else."""

import re
import subprocess
import venv

from tests.labsite.test_install import CHECKOUT, PIP, as_wheel, fresh_copy, run
from tests.server import environment

MOST_BYTES = 450 * 10**6
BUNDLES = sorted((CHECKOUT / "tests" / "fixtures" / "0.1.0").glob("D*.zip"))
OPEN_ADAPTERS = """
from devices.adapters import adapter_class
from devices.adapters.contract import Connection, DeviceError

for kind, options in {"appium": {}, "openai": {"model": "m"}}.items():
    try:
        adapter_class(kind)(Connection(url="http://127.0.0.1:9", options=options))
    except DeviceError as error:
        print(error)
"""


def test_it_is_small_certifies_a_phone_and_verifies_every_method(tmp_path, program):
    wheel, folder = as_wheel(fresh_copy(tmp_path / "source"), program), tmp_path / "plain"
    venv.create(folder, symlinks=True)
    python, gradelab = folder / "bin" / "python", folder / "bin" / "gradelab"
    here = {"env": environment(tmp_path / "lab", {"PYTHONPATH": ""}), "cwd": tmp_path}
    run(*PIP, "--python", python, "install", "-c", CHECKOUT / "constraints.txt", wheel, **here)
    assert sum(f.stat().st_size for f in folder.rglob("*") if f.is_file()) <= MOST_BYTES

    run(gradelab, "demo", "--export", "out", **here)
    phone = run(gradelab, "verify", next(tmp_path.glob("out/bundle-*-0001-assessor.zip")), **here)
    assert re.search(r"level 3 \(recomputed\).*certificate +C", phone, re.S)
    assert len(BUNDLES) == 5
    for bundle in BUNDLES:
        run(gradelab, "verify", bundle, "--trust", bundle.with_name("lab.pem"), **here)

    advice = run(python, "-c", OPEN_ADAPTERS, **here)
    assert re.findall(r"pip install 'gradelab\[(\w+)\]'", advice) == ["appium"]
    here["env"]["DATABASE_URL"] = "postgresql://127.0.0.1:9/lab"
    refused = subprocess.run([gradelab, "audit"], capture_output=True, text=True, **here)
    assert (refused.returncode, "'gradelab[servers]'" in refused.stderr) == (2, True)
