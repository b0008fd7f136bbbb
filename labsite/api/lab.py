"""The lab's settings, keys and timelines."""

from typing import Any

from rest_framework import serializers

from accounts.forms import LabForm
from accounts.models import Lab, Role, SigningKey, TimeAuthority
from accounts.models.people import STAFF
from accounts.number_forms import NumbersForm
from accounts.views.keys import KeyForm, TokenForm
from accounts.views.trusted_time import AuthorityForm
from audit import chains
from audit.models import AuditEntry
from evaluations.models import Commission
from jobs.models import OutgoingEmail
from labsite import timeline
from labsite.api.pages import presses, shows, submits
from labsite.api.routes import lists, route, row_of
from reports.settings_forms import ReportSettingsForm, WordTemplateForm

MANAGER = (Role.MANAGER,)


class Title(serializers.CharField):
    def to_representation(self, value: str) -> str:
        return str(timeline.action_labels().get(value, value))


EntryRow = row_of(AuditEntry, "seq time actor action digest", title=Title(source="action"))


def _entries(chain: object) -> Any:
    entries = AuditEntry.objects.filter(chain_id=str(chain))
    return entries.defer("details", "records").order_by("-seq")


urlpatterns = [
    route(
        "lab/",
        "lab",
        get=shows("get_lab", "lab", "The lab's names and rules.", MANAGER),
        post=submits("change_lab", "lab", "What is left out stays.", MANAGER, LabForm, needs=()),
    ),
    route(
        "lab/numbers/",
        "numbers",
        get=shows("get_numbering", "lab-numbers", "The patterns of the lab's numbers.", MANAGER),
        post=submits(
            "change_numbering",
            "lab-numbers",
            "What is left out stays.",
            MANAGER,
            lambda: NumbersForm(Lab()),
            needs=(),
        ),
    ),
    route(
        "lab/report/",
        "wording",
        get=shows("get_report_settings", "report-settings", "Wording and accreditations.", MANAGER),
        post=submits(
            "change_report_settings",
            "report-settings",
            "Wording, seal and marks. What is left out stays.",
            MANAGER,
            lambda: ReportSettingsForm(Lab(), designations={}),
            needs=(),
        ),
    ),
    route(
        "lab/word-templates/",
        "word-templates",
        post=submits(
            "upload_word_template",
            "word-templates",
            "For Word copies of reports.",
            MANAGER,
            WordTemplateForm,
        ),
    ),
    route(
        "lab/word-templates/remove/",
        "word-template-remove",
        post=presses(
            "remove_word_template",
            "word-template-remove",
            "Go back to the built-in one.",
            MANAGER,
            {"language": WordTemplateForm.base_fields["language"]},
            in_path=["language"],
        ),
    ),
    route(
        "lab/time-stamps/",
        "time-authority",
        get=lists(
            "list_time_authorities",
            "The one in use, if any.",
            MANAGER,
            row_of(TimeAuthority, "url username"),
            lambda _viewer: TimeAuthority.objects.order_by("id"),
        ),
        post=submits(
            "set_time_authority",
            "time-authority",
            "It is tried before it is saved.",
            MANAGER,
            AuthorityForm,
            slow=True,
        ),
    ),
    route(
        "lab/time-stamps/remove/",
        "time-authority-remove",
        post=presses(
            "remove_time_authority", "time-authority-remove", "Nothing more is stamped.", MANAGER
        ),
    ),
    route(
        "lab/keys/",
        "keys",
        get=lists(
            "list_signing_keys",
            "The one in use comes first.",
            MANAGER,
            row_of(SigningKey, "number recorded fingerprint certificates self_signed"),
            lambda _viewer: SigningKey.objects.order_by("-number"),
        ),
        post=submits(
            "upload_signing_key",
            "keys",
            "It signs from now on.",
            MANAGER,
            KeyForm,
            slow=True,
            status=201,
        ),
    ),
    route(
        "lab/keys/generate/",
        "key-generate",
        post=presses(
            "generate_signing_key",
            "key-generate",
            "A self-signed one, which signs from now on.",
            MANAGER,
            slow=True,
        ),
    ),
    route(
        "lab/keys/hardware/",
        "key-token",
        get=shows("list_hardware_tokens", "key-token", "Those plugged into the server.", MANAGER),
        post=submits(
            "use_hardware_token",
            "key-token",
            "It signs from now on.",
            MANAGER,
            TokenForm,
            slow=True,
        ),
    ),
    route(
        "lab/unsent-mail/",
        "unsent-mail",
        get=lists(
            "list_unsent_mail",
            "Newest first. The mail server is set in the environment.",
            MANAGER,
            row_of(OutgoingEmail, "address subject written tries error"),
            lambda _viewer: OutgoingEmail.objects.exclude(error="").reverse(),
        ),
    ),
    route(
        "lab/timeline/",
        "lab-timeline",
        get=lists(
            "list_lab_timeline",
            "The lab's audit trail, newest first.",
            MANAGER,
            EntryRow,
            lambda _viewer: _entries(chains.LAB),
        ),
    ),
    route(
        "commissions/<uuid:id>/timeline/",
        "timeline",
        Commission,
        get=lists(
            "list_timeline",
            "Its audit trail, newest first.",
            STAFF,
            EntryRow,
            lambda _viewer, commission: _entries(commission.id),
        ),
    ),
]
