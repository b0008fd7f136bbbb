from evaluations.registry import ACOUSTIC, APPIUM, HTTP, MethodSpec

SPEC = MethodSpec(
    id="voice",
    package="methods.voice",
    standard="methods.voice.rules.schema:VoiceStandard",
    case="methods.voice.rules.schema:VoiceCase",
    graders={
        "voice-1": "methods.voice.rules.grader:grade_1",
        "voice-2": "methods.voice.rules.grader:grade",
    },
    scorers={
        "voice-check": {
            "1": "methods.voice.rules.checks:recheck_1",
            "2": "methods.voice.rules.checks:recheck",
        }
    },
    adapters=APPIUM | HTTP | ACOUSTIC,
    evaluator="methods.voice.evaluator:VoiceEvaluator",
    endpoints=("http", "openai"),
    writing="methods.voice.writing.hooks:WRITING",
    order=4,
)
