"""TypeScript: Deno checks the answer's types and strips them, and the rest is JavaScript's."""

import json
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from common.errors import gettext as _
from methods.coding.execution import processes, sandbox
from methods.coding.execution.languages import javascript
from methods.coding.execution.languages.base import Program, Suite, placed
from methods.coding.execution.outcomes import LabFault, Limits, NotRun, Outcome

LINTER = javascript.deno_linter("answer.ts")
PROBE = "const none: number = 0;"
idle_answer = javascript.idle_answer
toolchain = javascript.toolchain

# Not strict, since a question seldom says which checks its project has.
_OPTIONS = {"strict": False, "noImplicitOverride": False, "lib": ["deno.window", "dom"]}
_SETTINGS = {"unstable": ["sloppy-imports"], "lock": False, "compilerOptions": _OPTIONS}
_BARE_IMPORT = re.compile(r"""(?:from|import|require) *\(? *["'](\w[\w/]*)["']""")
_ENVIRONMENT = {"NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1", "TOKIO_WORKER_THREADS": "1"}
_CHECK = '"$DENO" check --quiet --no-remote --no-npm --config deno.json $FILES; '
# NUL ends each file's JavaScript.
_STRIP = """for file in $FILES; do "$DENO" transpile --quiet --no-config "$file"; printf '\\0'
done > /tmp/built"""
_UNCHECKED = re.compile(r"@ts-nocheck")


def run(suite: Suite, program: Program, limits: Limits) -> Outcome:
    tests, *given = _tests(suite)
    sources = {**program.sources(".ts"), "answer.ts": _UNCHECKED.sub("", program.code)}
    # Deno cannot find the types of the lab's libraries.
    scripts = _stripped(sources, check=not suite.libraries)
    files = {f"{name.removesuffix('.ts')}.js": script for name, script in scripts.items()}
    program = Program(files.pop("answer.js"), {**program.files, **files})
    return javascript.run_script(replace(suite, tests=tests), program, suite.names, given, limits)


@lru_cache(maxsize=256)
def _tests(suite: Suite) -> list[str]:
    """And then the stub's helpers. Their types are not checked, since the answer's may differ."""
    texts = (suite.tests, *suite.given_functions)
    try:
        return [*_stripped({f"tests{n or ''}.ts": t for n, t in enumerate(texts)}, False).values()]
    except NotRun as stopped:
        raise LabFault(_("The case's tests cannot be run: %s") % stopped.outcome.detail) from None


def _stripped(sources: dict[str, str], check: bool) -> dict[str, str]:
    deno = Path(javascript.deno()).resolve()
    files = {name: text.replace("\0", "\ufffd") for name, text in sources.items()}
    environment = {**_ENVIRONMENT, "DENO": str(deno), "FILES": " ".join(sources)}
    # Deno wants Node's modules named as `node:fs`.
    modules = {name: f"node:{name}" for name in _BARE_IMPORT.findall("".join(sources.values()))}
    files["deno.json"] = json.dumps({**_SETTINGS, "imports": modules})
    # It finds the size of its stack through /proc. None of the answer runs here.
    view = sandbox.View([deno], {}, placed(files), environment, proc=True)
    built = processes.build(f"cd {sandbox.PROGRAM}; {_CHECK * check}{_STRIP}", view)
    return dict(zip(sources, built.decode(errors="replace").split("\0"), strict=False))
