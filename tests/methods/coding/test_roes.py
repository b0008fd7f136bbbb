import json
from decimal import Decimal
from functools import cache

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import Refusal
from labsite.cli import main
from methods.coding.rules.roes import difference, distance, roes
from methods.coding.rules.schema import CODE_LANGUAGES

quick = settings(max_examples=40, deadline=None, derandomize=True)

# In these, a capital letter between § signs is a local name, and ¶ is a place for a comment.
PROGRAMS = {
    "python": """¶
import os.path as §A§
def §B§(§C§, *§D§, §E§: int = 1):¶
    §F§ = [§G§ * 2 for §G§ in §C§ if §G§]¶
¶
    for §H§, (§I§, §J§) in enumerate(§D§):
        with open(§A§.join(§I§)) as §K§:¶
            §F§.append(f"at {§K§.name}")
    def §L§():
        nonlocal §F§
        §F§ = sorted(§F§, key=lambda §M§: §M§.size)
    try:
        match §E§:
            case [§N§, *§O§]:
                return §N§, §O§
    except OSError as §P§:
        print(§P§)
    return §B§(§C§, §E§=(§Q§ := §E§ - 1)) + §Q§
""",
    "javascript": """¶
import { join as §A§ } from "node:path";
function §B§(§C§, { size: §D§ = 1 }, ...§E§) {¶
  const [§F§, §G§] = §C§.map((§H§) => §H§ * §D§);¶
  §P§: for (const §I§ of §E§) { var §J§ = `at ${§I§}`; continue §P§; }
  try { §K§(§J§); } catch (§L§) { return { size: §L§ }; }¶
  function §K§(§M§) { return §A§(§M§, §F§, §G§); }
  return §N§ => { let §O§ = §N§; return §B§(§O§); };
}
""",
    "sql": """¶
WITH §A§ AS (SELECT customer, SUM(amount) AS §B§ FROM orders GROUP BY customer),¶
     §G§(§H§) AS (SELECT 1)
SELECT §C§.name, §D§.§B§, COUNT(*) §E§, §H§, CAST(§J§.§I§ AS REAL)¶
FROM customers §C§ JOIN §A§ AS §D§ ON §D§.customer = §C§.id, §G§,
     (SELECT MAX(price) AS §I§ FROM items) §J§
WHERE EXISTS (SELECT 1 FROM visits §F§ WHERE §F§.customer = §C§.id) AND §B§ > 5¶
GROUP BY §C§.name HAVING §E§ > 1 ORDER BY §E§ DESC;
""",
    "typescript": """¶
interface Row { size: number }
function §A§(§B§: Row[], §C§?: string, ...§D§: number[]): string {¶
  const §E§ = §B§.map((§F§: Row) => §F§.size + §D§[0]);¶
  return `${§E§} of ${§C§}` + §A§(§B§);
}
""",
    "java": """¶
class §A§ {
    int size;¶
    static int sum(List<§A§> §B§, int... §C§) {
        int §D§ = 0, §E§ = §C§[0];¶
        for (§A§ §F§ : §B§) §D§ += §F§.size;
        for (int §G§ = 0; §G§ < §E§; §G§++) §B§.forEach(§H§ -> §H§.size++);
        try (var §I§ = open("a")) { §I§.read((§J§, §K§) -> §J§ + §K§); }
        catch (IOException §L§) { throw new Error(§L§); }
        return §D§;
    }
}
""",
    "go": """¶
type §A§ struct{ size int }
func §B§(§C§, §D§ []§A§, §E§ ...int) (§F§ int) {¶
    var §G§ = len(§E§)
    for §H§, §I§ := range §C§ {¶
        §J§ := func(§K§ int) int { return §K§ + §I§.size }
        §F§ += §J§(§H§)
    }
    if §L§ := §B§(§D§, nil); §L§ > §G§ { fmt.Println("a", §L§) }
    return
}
""",
    "cpp": """#include <vector>
int §A§(const std::vector<int> &§B§, int *§C§, int §D§ = 1) {¶
    int §E§ = 0, §F§[2];¶
    for (auto &§G§ : §B§) §E§ += §G§ * *§C§;
    auto [§H§, §I§] = std::minmax(§F§[0], §D§);
    auto §J§ = [&](int §K§) { return §K§ + §H§ + §B§.size(); };
    return §J§(§I§) + §A§(§B§, &§E§);
}
""",
    "shell": """¶
§A§=0¶
for §B§ in "$@"; do
    §C§=$(wc -l < "$§B§")¶
    §A§=$((§A§ + §C§))
done
show() { local §D§="of ${§A§}"; echo "$§D§"; }
""",
}
MARKS = {"python": " # ", "shell": " # ", "sql": " -- "}
LETTERS = "ABCDEFGHIJKLMNOPQ"


def written(language, names, comment=None):
    code = PROGRAMS[language].replace(
        "¶", "" if comment is None else MARKS.get(language, " // ") + comment
    )
    for letter, name in zip(LETTERS, names, strict=True):
        code = code.replace(f"§{letter}§", name)
    return code


def plain(language):
    return written(language, [f"v_{letter.lower()}" for letter in LETTERS])


def plain_distance(output, reference):
    """The rule as it is stated, trying every run that could be deleted."""

    @cache
    def cost(i, j):
        ways = [cost(start, j) + 1 for start in range(i)]
        if j:
            ways.append(cost(i, j - 1) + 1)
        if i and j:
            ways.append(cost(i - 1, j - 1) + (output[i - 1] != reference[j - 1]))
        return min(ways, default=0)

    return cost(len(output), len(reference))


@pytest.mark.parametrize("language", CODE_LANGUAGES)
@quick
@given(
    st.permutations(
        [f"v_{letter.lower()}" for letter in LETTERS] + ["x", "总数", "total", "first"]
    ),
    st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=12),
)
def test_renaming_locals_and_changing_comments_leave_five(language, names, comment):
    if language == "shell":
        names = [name.replace("总数", "count") for name in names]
    # In C++, a backslash would continue the comment.
    comment = comment.rstrip("\\ ") if language == "cpp" else comment
    assert roes(plain(language), written(language, names[:17], comment), language).score == 5


@pytest.mark.parametrize(
    ("language", "reference", "output"),
    [
        ("python", 'def f(a):\n    """Doc."""\n    return "x"', "def f(a):\r\n\treturn 'y' 'z'"),
        (
            "python",
            "def f(a): return a\ndef g(a): return a",
            "def f(b): return b\ndef g(c): return c",
        ),
        ("python", "x = 1\ndef f(x=x): return x", "x = 1\ndef f(y=x): return y"),
        ("python", "def f(a): return g(key=a)", "def f(key): return g(key=key)"),
        ("python", "def f(a): return a.size", "def f(size): return size.size"),
        ("python", "def f(a):\n  return (a +", "def f(b):\n  # cut\n  return (b +"),
        ("python", "if a:\n  b = 1", "if\u00a0a:\n\u00a0\u00a0b\u3000= 1"),
        ("python", "    a = 1\n    return a\n", "b = 1\nreturn b"),
        ("javascript", "const f = (a) => ({ a });", "const f = (b) => ({ a: /* c */ b })"),
        ("javascript", "let u = 'http://a'; g(u)", 'let v = "/* b */"; g(v)'),
        (
            "sql",
            "select sum(n) as n from t having sum(n) > 1",
            "SELECT SUM(n) s FROM `T` HAVING SUM(n) > 1;",
        ),
        ("sql", "select a from t where b = '--'", "select a /* c */ from t where b = 'it''s'"),
        ("sql", "select a from t x where b = 'cut", "select a from t y where b = 'short"),
    ],
)
def test_spelling_that_does_not_change_the_code_leaves_five(language, reference, output):
    assert roes(reference, output, language).score == 5


@pytest.mark.parametrize(
    ("language", "reference", "output"),
    [
        ("python", "def f(a, b): return a - b", "def f(a, b): return b - a"),
        ("python", "def f(a): return max(a)", "def f(a): return min(a)"),
        ("python", "def f(a): return a.left", "def f(a): return a.right"),
        ("python", "from math import sin", "from math import cos"),
        ("python", "for a in b:\n  c()\nd()", "for a in b:\n  c()\n  d()"),
        ("python", "x = 1", "x = 2"),
        ("javascript", "const f = ({ a }) => a", "const f = ({ b }) => b"),
        ("javascript", "a === b", "a == b"),
        ("sql", "select name from staff", "select name from clients"),
        ("sql", "select cast(a as int) from t", "select cast(a as text) from t"),
        ("sql", "select a.x from t a, u b", "select b.x from t a, u b"),
    ],
)
def test_a_real_change_costs(language, reference, output):
    assert 0 < roes(reference, output, language).score < 5


def test_the_score_weighs_recall_and_similarity():
    found = roes("print(a, b, c, d)", "print(a, x, y, z, b, c, 9)", "python", Decimal("0.8"))
    assert (found.recall, found.edits, found.similarity) == (Decimal("0.9"), 2, Decimal("0.8"))
    assert found.score == Decimal("4.4")


def test_extra_lines_cost_one_edit_however_many_and_shift_no_variable():
    reference = "a = 1\nb = a + 2\nprint(a, b)\n"
    for lines in (1, 300):
        extra = "".join(f"with g() as n{n}: pass\n" for n in range(lines))
        assert roes(reference, extra + reference, "python").edits == 1


def test_missing_code_costs_each_token_and_padding_earns_nothing():
    assert roes("f(1)\ng(2)", "f(1)", "python").edits == 4
    assert roes("f(1)", "", "python").score == roes("f(1)", "pass\n" * 500, "python").score == 0


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 3), max_size=14), st.lists(st.integers(0, 3), max_size=14))
def test_the_deletion_rule_equals_its_plain_statement(output, reference):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(distance, "_STRIDE", 3)
        steps = distance.edits(output, reference)
    runs = sum(a != b == "deleted" for a, b in zip(["", *steps], steps, strict=False))
    cost = runs + steps.count("changed") + steps.count("inserted")
    assert distance.distance(output, reference) == cost == plain_distance(output, reference)
    kept = [
        t for t, s in zip(output, [s for s in steps if s != "inserted"], strict=True) if s == "same"
    ]
    steps = [step for step in steps if step != "deleted"]
    assert kept == [t for t, s in zip(reference, steps, strict=True) if s == "same"]


@pytest.mark.parametrize("language", CODE_LANGUAGES)
@quick
@given(
    st.integers(0, 600),
    st.integers(0, 600),
    st.text("()[]{}'\"`\\#/*-;:.=\n ax\0\ud800", max_size=9),
)
def test_any_broken_code_scores_from_zero_to_five(language, cut, resume, noise):
    code = plain(language)
    broken = code[:cut] + noise + code[resume:]
    found = roes(code, broken, language)
    assert 0 <= found.score <= 5
    assert (found.score == 5) == all(s.kind == "same" for s in difference(code, broken, language))


def test_the_difference_shows_each_side_with_its_own_names_and_lines():
    shown = [
        (s.kind, [t.text for t in s.reference], [(t.text, t.line) for t in s.output])
        for s in difference("a = 1", "import os\n# note\nb = 2", "python")
    ]
    assert shown == [
        ("deleted", [], [("import", 1), ("os", 1)]),
        ("same", ["a", "="], [("b", 3), ("=", 3)]),
        ("changed", ["1"], [("2", 3)]),
    ]


@pytest.mark.parametrize("language", ["python", "javascript", "sql", "java"])
def test_depth_is_no_limit_but_size_is(language):
    deep = "(" * 1500 + "1" + ")" * 1500
    assert roes("(1)", deep, language).recall == 1
    with pytest.raises(Refusal, match="100000 characters"):
        roes("1", " " * 100_001, language)
    with pytest.raises(Refusal, match="20000 tokens"):
        roes("1", "1," * 10_001, language)


def test_a_text_that_ties_the_parser_up_is_refused(monkeypatch):
    monkeypatch.setattr("methods.coding.rules.syntax._SECONDS", 0.05)
    with pytest.raises(Refusal, match="too far from code"):
        roes("1", "lambda a:" * 11_000, "javascript")


def score(tmp_path, rows, *options):
    file = tmp_path / "code.jsonl"
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return CliRunner().invoke(main, ["score", str(file), *options])


def test_the_command_prints_the_mean_and_a_score_for_each_row(tmp_path):
    body = "    for a in b:\n        c(a)\n    return 1\n"
    rows = [
        {"id": 1, "reference": body, "output": f"Here:\n```python\n{body}```\nDone."},
        {"id": "b", "reference": body, "output": ""},
    ]
    options = ("--task", "code", "--language", "python")
    printed = json.loads(score(tmp_path, rows, *options, "--json").stdout)
    assert printed["mean"] == 2.5
    assert [(row["id"], row["score"]) for row in printed["rows"]] == [("1", 5), ("b", 0)]
    assert "2.5000" in score(tmp_path, rows, *options).stdout


@pytest.mark.parametrize(
    ("row", "options", "message"),
    [
        ({"reference": "-- c", "output": "1"}, "code --language sql", "row 1, column “reference”"),
        ({"reference": "1", "output": "1," * 10_001}, "code --language sql", "column “output”"),
        ({"reference": "1", "output": "1"}, "code", "needs --language"),
        ({"reference": "1", "output": "1"}, "summary --language sql", "is for --task code"),
    ],
)
def test_the_command_refuses_bad_input(tmp_path, row, options, message):
    result = score(tmp_path, [{"id": 1, **row}], "--task", *options.split())
    assert result.exit_code == 2
    assert message in result.output
