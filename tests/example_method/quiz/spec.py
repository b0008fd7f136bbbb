from evaluations.registry import HTTP, MethodSpec

SPEC = MethodSpec(
    id="quiz",
    package="quiz",
    standard="quiz.rules:QuizStandard",
    case="quiz.rules:QuizCase",
    graders={"quiz-1": "quiz.rules:grade"},
    scorers={"answer": {"1": "quiz.rules:rescore"}},
    adapters=HTTP,
)
