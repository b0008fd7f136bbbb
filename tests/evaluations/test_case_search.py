from evaluations.outline import CaseOutline
from evaluations.views.plans import matches


def test_a_case_is_found_by_its_whole_requirement_in_any_letter_case():
    title = {"zh": "", "en": "Docks"}
    case = CaseOutline(item="", key="S-1", side="", level=1, requirements=["A.10"], title=title)
    queries = ["A.10", "a.10", "DOCK", "s-1", "A.1"]
    assert [matches(case, query) for query in queries] == [True, True, True, True, False]
