from evaluations.registry import MethodSpec

SPEC = MethodSpec(
    id="levels",
    package="methods.levels",
    standard="evaluations.packs.schema:Standard",
    case="evaluations.packs.schema:CaseContent",
    graders={"levels-1": "methods.levels.rules.grader:grade"},
    scorers={"score": {"1": "methods.levels.rules.generation:rescore"}},
    order=1,
)
