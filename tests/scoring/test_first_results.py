"""Like attempts share one result, which must be the one that each would get."""

from hypothesis import given, settings
from hypothesis import strategies as st

from evaluations import packs
from evaluations.outline import CaseOutline
from scoring import entered
from scoring.graders.rules import VERSIONS

STANDARD = packs.load_standard("voice-assistant")
cases = st.builds(
    CaseOutline,
    item=st.text(max_size=2),
    key=st.just("C"),
    side=st.sampled_from(["", "on-device"]),
    level=st.integers(1, 3),
    requirements=st.lists(st.sampled_from("ab"), max_size=1),
    sample_task=st.sampled_from(["", "summary"]),
    time_limit=st.sampled_from([1, 30]),
)
attempts = st.builds(
    entered.Entered,
    item=st.just(""),
    outcome=st.sampled_from(["pass", "fail", "interrupted", "unjudged"]),
    measures=st.fixed_dictionaries({"seconds": st.sampled_from(["0", "2", "31"])}),
)


def states(result):
    [attempt] = result.attempts
    return result.state, attempt.state, attempt.late, bool(attempt.pending), bool(result.active)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.sampled_from(list(VERSIONS.values())), st.lists(st.tuples(cases, attempts), min_size=20))
def test_a_shared_result_has_the_states_of_the_cases_own(version, pairs):
    rules = version(STANDARD, STANDARD.conventions)
    shared = entered.first_results(rules)
    for case, each in pairs:
        assert states(shared(case, each)) == states(rules.case_result(case, [each.record()]))
