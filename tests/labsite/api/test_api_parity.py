"""Whatever a page can change, a program can: by the page's own view, or by an operation here."""

import dis
import inspect
from functools import partial
from pathlib import Path

from django.test import Client
from django.urls import URLResolver, get_resolver

from labsite.api.urls import urlpatterns

ROOT = str(Path(__file__).parents[3])
# Operations that call the service themselves, and the pages for which they stand.
OPERATIONS = {
    "explain_abandoned": "attempt-explain",
    "set_alpha": "attempt-alpha alphas",
    "answer_afterwards": "attempt-answers",
    "correct_verdict": "attempt-correct",
    "dispute_verdict": "dispute-new",
    "add_evidence": "attempt-evidence",
    "mark_answer": "coding-answer",
    "release_case": "attempt-release",
    "set_aside": "attempt-set-aside",
    "stop_attempt": "attempt-stop",
    "judge_attempt": "attempt-judge",
    "match_columns": "set-mapping",
    "confirm_case_import": "set-confirm",
    "create_case_set": "case-set-new",
    "upload_cases": "set-upload",
    "plan_own_import": "own-import",
    "start_own_run": "own-run",
    "decide_certificate": "certificate-suspend certificate-reinstate certificate-withdraw",
    "check_clip": "speaker",
    "submit_commission": "commission-new",
    "accept_commission": "commission-assign",
    "attach_files": "commission-attach",
    "start_attempt": "attempt-start",
    "start_bench_run": "run-new",
    "enter_outputs": "outputs-import",
    "rate_attempts": "panel-rate",
    "import_results": "voice-import",
    "import_answers": "coding-import",
    "import_trials": "trial-import",
    "decline_commission": "commission-return",
    "register_device": "device-new",
    "end_commission": "commission-end",
    "record_inspection": "bench-case",
    "convene_panel": "panel-open",
    "freeze_plan": "plan-choose plan-freeze",
    "discard_draft": "plan-discard",
    "draft_plan": "plan-propose plan-revise plan-edit",
    "confirm_preparation": "prepare",
    "submit_report": "report-submit",
    "resubmit_commission": "commission-resubmit",
    "review_contract": "contract-review",
    "start_run": "drive-start",
    "receive_sample": "sample-new",
    "schedule_runs": "schedule-new",
    "register_chatbot": "chat-register",
    "decide_dispute": "dispute-decide",
    "change_endpoint": "endpoint",
    "remove_endpoint": "endpoint-remove",
    "decide_judgement": "judgement-review",
    "decline_report": "report-decline",
    "render_report": "report-render",
    "review_report": "report-review",
    "sign_report": "report-issue",
    "cancel_operation": "operation",
    "add_readings": "reading room-reading",
    "answer_question": "drive-answer",
    "cancel_run": "drive-cancel",
    "pause_run": "drive-pause",
    "resume_run": "drive-resume",
    "add_sample_photos": "sample-photos",
    "return_sample": "sample-return",
    "stop_schedule": "schedule-stop",
    "add_speaker": "speaker-new",
    "add_clips": "speaker-upload prompter",
    "synthesise_clips": "speaker-work",
    "add_wake_word": "wake-word",
    "change_speaker": "speaker-edit",
    "authorise_person": "authorisation",
    "import_log": "room-import",
    "change_device": "device-edit",
    "probe_device": "device-probe device-capture",
    "set_up_sound": "device-sound",
    "revise_pack": "revision-new",
    "decide_case_draft": "batch-decide",
    "publish_pack": "pack-new",
    "start_chat": "chat-start",
    "say_in_chat": "chat-say",
}
EXCEPTIONS = {
    "Signing in and one's own credentials are a person's, and a token must not change them": """
        login logout oidc oidc-code oidc-account join password forgotten reset authenticator
        authenticator-remove address address-confirm
    """,
    "The recovery key opens every backup, so only a person takes it off the server": """
        recovery-key recovery-key-stored
    """,
    "They change only what one browser shows or holds": """
        language report-preview plan-preview judging-next
    """,
    "It checks a file and keeps nothing, as `gradelab verify` does": "verify",
    "A program attaches its own picture as evidence": "attempt-capture attempt-screenshot",
}


def pages(patterns):
    for each in patterns:
        if not isinstance(each, URLResolver):
            yield each
        elif each.namespace != "api":
            yield from pages(each.url_patterns)


def takes_posts(view, seen):
    """Whether it, or a function of the project that it calls, looks at a POST."""
    view = inspect.unwrap(view.func if isinstance(view, partial) else view)
    if not inspect.isfunction(view) or view in seen or ".venv" in view.__code__.co_filename:
        return False
    seen.add(view)
    called = (view.__globals__.get(name) for name in names_in(view.__code__))
    return view.__code__.co_filename.startswith(ROOT) and (
        "POST" in inspect.getsource(view) or any(takes_posts(each, seen) for each in called)
    )


def names_in(code):
    inner = (name for each in code.co_consts if inspect.iscode(each) for name in names_in(each))
    return [*(i.argval for i in dis.get_instructions(code) if i.opname == "LOAD_GLOBAL"), *inner]


def test_each_page_that_changes_something_has_an_operation_or_a_reason(db):
    routes = list(pages(get_resolver().url_patterns))
    changing = {each.name for each in routes if takes_posts(each.callback, set())}
    posts = (getattr(getattr(each.callback, "cls", None), "post", None) for each in urlpatterns)
    through_views = {post.page for post in posts if hasattr(post, "page")}
    listed = {
        name for names in (*OPERATIONS.values(), *EXCEPTIONS.values()) for name in names.split()
    }
    assert through_views <= changing
    assert not " ".join(changing - through_views - listed)
    assert listed <= {each.name for each in routes}
    paths = Client().get("/api/v1/schema/").json()["paths"].values()
    assert (
        OPERATIONS.keys() - {path["post"]["operationId"] for path in paths if "post" in path}
        == set()
    )
