"""The devices that automatic runs drive, and a 5G chatbot's account with the lab."""

import json
from typing import Any, cast

from django.forms import ModelChoiceField
from rest_framework import serializers

from accounts.models import Role
from accounts.models.people import STAFF
from devices import registry
from devices.engine.control import OPERATORS
from devices.models import Device
from devices.registry_forms import DeviceForm
from evaluations.models import Commission
from evaluations.models.commissions import OPEN_STAGES
from labsite.api.bodies import Input
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import Endpoint, Output, gets, posts
from labsite.api.forms import filled
from methods.messaging.chat.forms import AccountForm
from methods.messaging.models import ChatbotAccount
from methods.messaging.operator import accounts


class DeviceSummary(Output):
    id = serializers.UUIDField()
    name = serializers.CharField()
    kind = serializers.CharField()
    room = serializers.UUIDField(source="room_id", allow_null=True)
    simulated = serializers.BooleanField()


class Chatbot(Output):
    device = serializers.UUIDField(source="device_id")
    dialect = serializers.CharField()
    hosts = serializers.ListField(child=serializers.CharField())
    chatbot_id = serializers.CharField()
    app_id = serializers.CharField()


class ChatbotCredentials(Chatbot):
    secret = serializers.CharField()
    callback_token = serializers.CharField()


class NewDevice(Input):
    name = serializers.CharField()
    sample = serializers.UUIDField()
    kind = serializers.CharField(help_text="appium, maap, openpi, rosbridge, http, openai")
    url = serializers.CharField()
    options = serializers.DictField(default=dict, help_text="Stored in clear.")
    credentials = serializers.CharField(required=False, trim_whitespace=False)
    profile = serializers.CharField(required=False, help_text="An assistant profile's name.")
    room = serializers.CharField(required=False, help_text="Its name, where conditions apply.")
    bench = serializers.CharField(required=False, help_text="Left out: the server's own worker.")
    capacity = serializers.IntegerField(required=False, help_text="Attempts at once.")
    simulated = serializers.BooleanField(required=False)


class Hosts(Input):
    hosts = serializers.ListField(
        child=serializers.CharField(), help_text="Those that the lab may call, as host:port."
    )
    chatbot_id = serializers.CharField(required=False, help_text="Left out: a new one.")
    origin = serializers.CharField(required=False, help_text="The lab, as the vendor reaches it.")


class Devices(OfCommission):
    @gets("list_devices", DeviceSummary, *STAFF, many=True)
    def get(self, commission: Commission) -> list[Device]:
        """The devices in use that are this commission's samples."""
        devices = Device.objects.filter(sample__commission=commission, retired=False)
        return self.page(self.visible(devices))

    @posts("register_device", NewDevice, DeviceSummary, *OPERATORS, status=201)
    def post(self, commission: Commission, options: dict[str, Any], **fields: Any) -> Device:
        """Register one of its samples as a device."""
        held = commission.samples.filter(commission__stage__in=OPEN_STAGES, returned=None)
        form = DeviceForm(held, None)
        if "profile" in form.fields:
            cast(ModelChoiceField, form.fields["profile"]).to_field_name = "name"
        fields["options"] = json.dumps(options, ensure_ascii=False, default=float)
        return registry.save_device(actor=self.actor, **filled(form, fields))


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
