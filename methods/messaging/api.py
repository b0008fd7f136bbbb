"""A chatbot's account with the lab, and inspections, which are not timed."""

from typing import Any
from uuid import UUID

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from accounts.models import Role
from common.errors import Refusal
from devices.engine.control import OPERATORS
from devices.models import Device
from evaluations.models import Commission
from labsite.api import attempts
from labsite.api.bodies import Input, Remark
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import Endpoint, Output, gets, posts
from labsite.api.forms import filled
from methods.messaging.chat import api as chats
from methods.messaging.chat.forms import AccountForm
from methods.messaging.models import ChatbotAccount
from methods.messaging.operator import accounts
from methods.messaging.services import inspections
from methods.messaging.views.bench import InspectionForm
from scoring.graders.records import Outcome
from scoring.history import Evaluation
from scoring.models import Attempt


class Chatbot(Output):
    device = serializers.UUIDField(source="device_id")
    dialect = serializers.CharField()
    hosts = serializers.ListField(child=serializers.CharField())
    chatbot_id = serializers.CharField()
    app_id = serializers.CharField()


class ChatbotCredentials(Chatbot):
    secret = serializers.CharField()
    callback_token = serializers.CharField()


class Hosts(Input):
    hosts = serializers.ListField(
        child=serializers.CharField(), help_text="Those that the lab may call, as host:port."
    )
    chatbot_id = serializers.CharField(required=False, help_text="Left out: a new one.")
    origin = serializers.CharField(required=False, help_text="The lab, as the vendor reaches it.")


class Inspection(attempts.NewAttempt):
    passed = serializers.BooleanField()
    confirmed = serializers.ListField(
        child=serializers.IntegerField(), default=list, help_text="Its checklist's points, from 1."
    )
    note = Remark(default="")
    file = serializers.ListField(child=serializers.FileField(max_length=255), default=list)


class RegisterHosts(Endpoint):
    queryset = Device.objects.select_related("sample")

    @posts("register_chatbot", Hosts, Chatbot, Role.MANAGER)
    def post(self, device: Device, hosts: list[str], **fields: Any) -> ChatbotAccount:
        """Open a chatbot's account, or change its hosts. Check that they are the vendor's."""
        given = filled(AccountForm(), {"hosts": "\n".join(hosts), **fields})
        return accounts.register(actor=self.actor, device=device, **given)


class Chatbots(OfCommission):
    # A GET of its own, since the answer to a POST is stored in clear under its key.
    @gets("list_chatbots", ChatbotCredentials, *OPERATORS, Role.CLIENT, many=True)
    def get(self, commission: Commission) -> list[dict[str, Any]]:
        """What the vendor sets in its service."""
        rows = ChatbotAccount.objects.filter(
            device__sample__commission=commission, device__kind=accounts.KIND, device__retired=False
        )
        return [
            {name: getattr(row, name) for name in ("device_id", "dialect", "hosts")}
            | vars(accounts.identity(row))
            for row in self.page(rows.select_related("device").order_by("device__name"))
        ]


class Inspect(OfCommission):
    parser_classes = [MultiPartParser]

    @posts(
        "record_inspection",
        Inspection,
        attempts.AttemptDetail,
        Role.TESTER,
        status=201,
        repeatable=True,
    )
    def post(
        self, commission: Commission, item: UUID, passed: bool, file: list[Any], **fields: Any
    ) -> dict[str, Any]:
        """Record an inspection as one whole attempt. A pass needs every point and a file."""
        if not inspections.is_inspection(Evaluation.of(commission).case(item)):
            raise Refusal(_("This case is a conversation, not an inspection."))
        key, form = str(self.keyed.id), InspectionForm(commission.items.get(id=item).version.parsed)
        given = filled(form, {**fields, "request_key": key})
        given["evidence"] = file
        inspections.record(
            actor=self.actor,
            commission=commission,
            item=str(item),
            outcome=Outcome.PASS if passed else Outcome.FAIL,
            **given,
        )
        return attempts.detail(self.actor, Attempt.objects.get(item=item, request_key=key))


urlpatterns = [
    path("devices/<uuid:id>/chatbot/", RegisterHosts.as_view(), name="chatbot"),
    path("commissions/<uuid:id>/chatbots/", Chatbots.as_view(), name="chatbots"),
    path("commissions/<uuid:id>/inspections/", Inspect.as_view(), name="inspections"),
    *chats.urlpatterns,
]
