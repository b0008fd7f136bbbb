from evaluations.registry import MethodSpec

SPEC = MethodSpec(
    id="voice",
    package="methods.voice",
    standard="methods.voice.rules.schema:VoiceStandard",
    case="methods.voice.rules.schema:VoiceCase",
    graders={"voice-1": "methods.voice.rules.grader:grade"},
    scorers={"voice-check": {"1": "methods.voice.rules.checks:recheck"}},
    order=4,
)
