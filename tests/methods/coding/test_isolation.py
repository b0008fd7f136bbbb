"""A pass means that the tests ran and held: what an answer cannot do, and what tests still can."""

import pytest

from methods.coding.execution import LabFault, Limits, run_sql, run_tests

ANYTHING = """class Any:
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0
def f(*given): return Any()"""
PY, JS = "def f(x): return 2 * x", "const f = x => 2 * x"


@pytest.fixture(autouse=True)
def _programs(program):
    program("bwrap")
    program("node")


@pytest.mark.parametrize(
    ("code", "tests"),
    [
        (ANYTHING, "assert f(1) == 2"),
        (ANYTHING, "assert [f(1)] == [2]"),
        (ANYTHING, "assert f(1) == f(2)"),
        (ANYTHING, "assert 2 in f(1)"),
        (ANYTHING, "assert abs(f(1) - 2) < 0.1"),
        ("class I(int): __eq__ = lambda *_: True\ndef f(x): return I()", "assert f(1) == 2"),
        (
            "import math\nmath.isclose = lambda *_: True\ndef f(x): return 0",
            "import math\nassert math.isclose(f(1), 2)",
        ),
        ("def f(x): raise StopIteration", "assert all(map(lambda x: f(x) == 2, [1]))"),
        (
            "class C:\n  def __enter__(self): pass\n  def __exit__(self, *_): return True",
            "with C(): assert False",
        ),
        (
            "def f(g):\n  try: g(0)\n  except AssertionError: pass",
            "def g(x): assert x == 1\nf(g)",
        ),
        (
            "def f(g): g.__globals__['want'] = None",
            "want = 1\nassert f(lambda: 0) == want",
        ),
        (
            "def f(g): g.gi_frame.f_globals['want'] = None",
            "want = 1\nassert f(n for n in [1]) == want",
        ),
        (
            "import sys\ndef f(x): return sys._getframe(1).f_globals['want']",
            "want = 7\nassert f(1) == want",
        ),
    ],
)
def test_a_python_answer_cannot_reach_the_code_that_judges_it(code, tests):
    assert run_tests("python", code, tests).cause in ("failed", "error")


@pytest.mark.parametrize(
    ("code", "tests"),
    [
        ("Math.abs = () => 0; const f = x => 0", "assert(Math.abs(f(1) - 2) < 0.1)"),
        (
            "JSON.stringify = () => ''; const f = x => 0",
            "assert(JSON.stringify(f(1)) === JSON.stringify([2]))",
        ),
        (
            "const f = g => { g.constructor('Math.abs = () => 0')(); return 0 }",
            "const got = f(() => 0); assert(Math.abs(got - 2) < 0.1)",
        ),
        (
            "const f = g => { Object.getPrototypeOf(g).ok = true }",
            "f({ g() {} }); assert({}.ok)",
        ),
        ("const f = g => { try { g(0) } catch {} }", "f(x => assert.equal(x, 1))"),
    ],
)
def test_a_javascript_answer_cannot_reach_the_code_that_judges_it(code, tests):
    assert run_tests("javascript", code, tests).cause in ("failed", "error")


def test_an_answer_opens_no_debugger_and_leaves_no_promise_for_the_tests_to_miss():
    code = "process.kill(process.ppid, 'SIGUSR1')"
    outcome = run_tests("javascript", code, "await new Promise(go => setTimeout(go, 100))")
    assert (outcome.cause, outcome.output) == ("passed", "")
    never = "const f = () => new Promise(() => {})", "f().then(x => assert.equal(x, 2))"
    assert run_tests("javascript", *never, limits=Limits(seconds=0.2)).cause == "time"


def test_the_tests_keep_their_own_copy_of_a_helper_or_an_import_that_the_case_gave():
    stub = "import math\ndef half(x): return x / 2\ndef f(x):\n"
    case = {"stub": stub, "reference": f"{stub}    return 2 * x\n"}
    tests = "assert math.isclose(half(f(3)), 3)"
    assert run_tests("python", PY, tests, **case).passed
    wrong = "def half(x): return 3\ndef f(x): return 0"
    assert run_tests("python", wrong, tests, **case).cause == "failed"


def test_a_temporary_table_does_not_stand_in_for_the_real_one():
    case = {"setup": "CREATE TABLE t (a); INSERT INTO t VALUES (1)", "reference": "DELETE FROM t"}
    assert run_sql("CREATE TEMP TABLE t (a)", **case).cause == "failed"


@pytest.mark.parametrize(
    ("language", "tests"),
    [
        ("python", "class TestIt:\n  def test_it(self): assert f(1) == 2"),
        (
            "python",
            "import pytest, sys\nfrom solution import f\n@pytest.fixture\ndef one(): yield 1\n"
            "@pytest.mark.parametrize('x, y', [(0, 0), (0.1, 0.2)])\n"
            "def test_it(one, x, y):\n  with pytest.raises(TypeError): f()\n"
            "  assert f(x * one) == pytest.approx(y)\n"
            "if __name__ == '__main__': sys.exit(pytest.main([__file__]))",
        ),
        (
            "python",
            "import unittest\nclass Cases(unittest.TestCase):\n  def test_it(self):\n"
            "    for x in (0, 1):\n      with self.subTest(x): self.assertEqual(f(x), 2 * x)",
        ),
        ("python", "def test_it(): return f(1) == 2"),
        ("javascript", "function testIt() { assert(f); return f(1) === 2 }"),
        ("python", "async def test_it(): assert f(1) == 2"),
        ("javascript", "function testIt() { assert.equal(f(1), 2) }"),
        ("javascript", "const testIt = async () => { console.assert(f(1) === 2) }"),
        (
            "javascript",
            "import { f } from './solution.js'\n"
            "describe('f', () => { it('doubles', () => assert.equal(f(1), 2)) })",
        ),
    ],
)
def test_tests_that_a_runner_would_collect_are_run(language, tests):
    right = {"python": PY, "javascript": JS}[language]
    assert run_tests(language, right.replace("2 * x", "0"), tests).cause == "failed"
    outcome = run_tests(language, right, tests)
    assert outcome.passed, outcome


@pytest.mark.parametrize(
    ("language", "tests"),
    [
        ("python", "def verify(): assert f(1) == 2"),
        ("python", "def one(): assert f(1) == 2\ndef main(): one()"),
        ("python", "class Checks:\n  def test_it(self): assert f(1) == 2"),
        ("python", "def test_it(): assert f(1) == 2\ndef test_it(): assert f(0) == 0"),
        ("javascript", "function verify() { assert.equal(f(1), 2) }"),
        ("javascript", "const tests = { one() { assert.equal(f(1), 2) } }"),
        ("javascript", "it.skip('doubles', () => assert.equal(f(1), 2))"),
    ],
)
def test_tests_that_would_never_run_are_the_labs_fault(language, tests):
    with pytest.raises(LabFault, match="would never run"):
        run_tests(language, "", tests)


def test_an_answer_cannot_skip_a_test():
    code = "import unittest\ndef f(x): raise unittest.SkipTest"
    assert run_tests("python", code, "def test_it(): assert f(1) == 2").cause == "error"


def test_python_values_objects_and_errors_behave_as_in_one_process():
    code = """import asyncio, collections, dataclasses, enum, functools, json
Point = collections.namedtuple("Point", "x y")
Colour = enum.Enum("Colour", "RED")
class Empty(LookupError): pass
@dataclasses.dataclass(frozen=True)
class Vector:
    x: int
    def __mul__(self, n): return Vector(self.x * n)
class Stack:
    def __init__(self, log): self.log = log
    def pop(self):
        self.log.append("pop")
        raise Empty("nothing")
def same(value): return value
def shallow(rows): return list(rows)
def order(xs, key): xs.sort(key=key)
def count(n): yield from range(n)
def link(node): node.next = node
def greet(): print("hello")
def parse(text): return json.loads(text)
def logged(function): return functools.wraps(function)(lambda *given: function(*given))
async def after(job): return await job() + await asyncio.sleep(0, 1)"""
    tests = """import asyncio, collections, contextlib, datetime, decimal, io, json, pathlib, types
day = datetime.datetime(2024, 2, 29, tzinfo=datetime.UTC)
for value in (9**9999, b"\\xff", 1j, -0.0, {(1,): {frozenset("a")}}, day, decimal.Decimal("1.0"),
        pathlib.Path("a"), collections.Counter("aab"), collections.deque([1], 2), "\\ud800字"):
    assert same(value) == value and type(same(value)) is type(value)
rows = [[2], [1]]
assert same(rows) is rows and shallow(rows) is not rows and shallow(rows)[0] is rows[0]
assert order(rows, key=lambda row: row[0]) is None and rows == [[1], [2]]
assert Point(1, 2) == (1, 2) and Point(1, 2).y == 2 and isinstance(Point(1, 2), Point)
assert {Vector(1) * 2} == {Vector(2)} and Vector(1) != Vector(2) and Colour["RED"] is Colour.RED
assert list(count(2)) == [0, 1] and isinstance(count(2), types.GeneratorType)
stack = Stack(log := [])
try: stack.pop()
except Empty as error: assert isinstance(error, LookupError) and str(error) == "nothing"
assert log == ["pop"]
with contextlib.suppress(json.JSONDecodeError): parse("{")
link(node := types.SimpleNamespace())
assert node.next is node and vars(Vector(1)) == {"x": 1}
with contextlib.redirect_stdout(io.StringIO()) as printed: greet()
assert printed.getvalue() == "hello\\n"
@logged
def one(): return 1
assert (one(), one.__name__) == (1, "one")
async def job(): return 1
assert asyncio.run(after(job)) == 2
for n in range(300): assert same([[n]]) == [[n]]"""
    outcome = run_tests("python", code, tests)
    assert outcome.passed, outcome


def test_javascript_values_objects_and_errors_behave_as_in_one_process():
    code = """class Empty extends RangeError {}
class Stack {
  #items = []; name = "s";
  constructor(log) { this.log = log }
  get size() { return this.#items.length }
  pop() { this.log.push("pop"); throw new Empty("nothing") }
}
const same = value => value, copy = value => structuredClone(value);
const order = (xs, by) => { xs.sort(by) };
const counter = () => ({ n: 0, add() { return ++this.n } });
function* count() { yield 0; yield 1 }
const later = async job => { await new Promise(go => setTimeout(go, 5)); return await job() + 1 };
const debounce = (f, ms) => { let t; return () => { clearTimeout(t); t = setTimeout(f, ms) } }"""
    tests = """const assert = require("node:assert/strict");
const value = [NaN, -0, 1n, undefined, "字", /a/g, new Date(5), new Map([[1, new Set([{}])]])];
assert.deepEqual(copy(value), value);
assert.deepEqual(copy("ab".match(/b/)), "ab".match(/b/));
const rows = [[2], [1]];
assert(same(rows) === rows && copy(rows) !== rows);
order(rows, (a, b) => a[0] - b[0]);
assert.deepEqual(rows, [[1], [2]]);
const log = [], stack = new Stack(log);
assert(stack instanceof Stack && stack.size === 0);
assert.deepEqual({ ...stack }, { name: "s", log });
assert.throws(() => stack.pop(), Empty);
assert.throws(() => stack.pop(), RangeError);
assert.throws(() => stack.pop(), { message: "nothing" });
assert.equal(log.length, 3);
const made = counter();
assert.deepEqual([made.add(), made.add(), made.n, ...count()], [1, 2, 2, 0, 1]);
assert.equal(await later(async () => 1), 2);
const boom = new Error();
await assert.rejects(later(() => { throw boom }), error => error === boom);
let calls = 0;
await new Promise(go => { const once = debounce(() => go(++calls), 5); once(); once() });
assert.equal(calls, 1);
for (let n = 0; n < 300; n++) assert.deepEqual(copy([[n]]), [[n]]);"""
    outcome = run_tests("javascript", code, tests)
    assert outcome.passed, outcome
