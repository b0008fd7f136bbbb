from evaluations.registry import MethodSpec

SPEC = MethodSpec(
    id="messaging",
    package="methods.messaging",
    standard="methods.messaging.rules.schema:MessagingStandard",
    case="methods.messaging.rules.schema:MessagingCase",
    graders={"messaging-1": "methods.messaging.rules.grader:grade"},
    scorers={
        "messaging-checks": {
            "1": "methods.messaging.rules.checks:recheck_v1",
            "2": "methods.messaging.rules.checks:recheck",
        }
    },
    adapters={"maap": "methods.messaging.adapters.agent:Maap"},
    gateways={"/maap/": "methods.messaging.operator.gateway:Gateway"},
    order=2,
)
