from evaluations.registry import HTTP, MethodSpec

SPEC = MethodSpec(
    id="coding",
    package="methods.coding",
    standard="methods.coding.rules.schema:CodingStandard",
    case="methods.coding.rules.schema:CodingCase",
    # They differ in `CodingStandard.rounds_roes`.
    graders=dict.fromkeys(("coding-1", "coding-2"), "methods.coding.rules.grader:grade"),
    scorers={
        "roes": {
            "1": "methods.coding.rules.likeness:rescore_v1",
            "2": "methods.coding.rules.likeness:rescore",
        }
    },
    adapters=HTTP | {"openai": "methods.coding.adapters.openai_chat.endpoint:OpenAIEndpoint"},
    evaluator="methods.coding.evaluator:CodingEvaluator",
    endpoints=("openai", "http"),
    writing="methods.coding.writing.hooks:WRITING",
    order=5,
)
