"""Keeping devices, assistants' profiles, sound equipment, schedules and the vision model."""

from typing import Any

from django import forms
from django.urls import path
from rest_framework import serializers

from accounts.models import Role
from devices import probes, registry
from devices.engine.control import OPERATORS
from devices.forms import DeviceForm
from devices.judging.forms import VisionModelForm
from devices.models import Device, Probe, Profile, Schedule, SoundRequest, VisionModel
from devices.profile_forms import ProfileForm
from devices.schedules.views import ScheduleForm
from devices.sound import levels
from devices.sound import services as sound
from devices.sound.views import ReadingForm, SetupForm
from evaluations.models import Sample
from labsite.api.endpoints import Endpoint, gets, posts
from labsite.api.form_fields import Further, Options, Texts, body_of
from labsite.api.forms import filled
from labsite.api.pages import RESTORE, Shown, presses, shown, submits
from labsite.api.routes import Said, lists, route, row_of

MANAGER = (Role.MANAGER,)
DeviceRow = row_of(
    Device, "id name sample kind url options profile room bench capacity simulated retired"
)
ProbeRow = row_of(Probe, "asked ok", message=Said())
_PROFILE = (
    lambda: ProfileForm("", {}),
    {"apps": Further("The apps of further roles, as `app_ROLE`.")},
)
DeviceChange = body_of(
    "change_device",
    DeviceForm,
    {"options": Options(required=False, help_text="Stored in clear.")},
    needs=(),
)
SoundChoices = body_of("set_up_sound", SetupForm, needs=())
Signal = body_of(
    "ask_sound",
    {"output": forms.CharField(required=False, help_text="The loudspeaker for the signal.")},
)


class Sound(Shown):
    state = serializers.CharField(help_text="Of the last request to the bench's worker, if any.")
    message = Said()
    calibrated = Texts(help_text="The loudspeakers whose level holds now.")


class OfDevice(Endpoint):
    queryset = Device.objects.filter(client=None).select_related("sample__commission")


class OneDevice(OfDevice):
    @posts("change_device", DeviceChange, DeviceRow, *OPERATORS)
    def post(self, device: Device, **values: Any) -> Device:
        """What is left out stays."""
        form = DeviceForm(Sample.objects.filter(commission=device.sample.commission_id), device)
        return registry.save_device(actor=self.actor, device=device, **filled(form, values))


class Probes(OfDevice):
    @gets("list_probes", ProbeRow, *OPERATORS, many=True)
    def get(self, device: Device) -> list[Probe]:
        """Its connection tests, newest first. `ok` is null until the worker has answered."""
        return self.page(device.probes.defer("picture", "tree").reverse())

    @posts("probe_device", None, ProbeRow, *OPERATORS)
    def post(self, device: Device) -> Probe:
        """Have its bench's worker test the connection."""
        return probes.ask(actor=self.actor, device=device)


class OfSpeaking(OfDevice):
    def get_queryset(self) -> Any:
        return super().get_queryset().filter(kind__in=levels.KINDS)


class SoundSetup(OfSpeaking):
    @gets("get_sound", Sound, *OPERATORS)
    def get(self, device: Device) -> dict[str, Any]:
        """The choices, and the equipment that `sound/ask/` found."""
        return _sound(device)

    @posts("set_up_sound", SoundChoices, Sound, *OPERATORS)
    def post(self, device: Device, **values: Any) -> dict[str, Any]:
        """What is left out stays."""
        sound.choose(actor=self.actor, device=device, choices=filled(_setup(device), values))
        return _sound(device)


class RemoveSound(OfSpeaking):
    @posts("remove_sound", None, Sound, *OPERATORS)
    def post(self, device: Device) -> dict[str, Any]:
        """Take the sound equipment away."""
        sound.choose(actor=self.actor, device=device, choices={})
        return _sound(device)


class AskSound(OfSpeaking):
    @posts("ask_sound", Signal, Sound, *OPERATORS)
    def post(self, device: Device, output: str = "") -> dict[str, Any]:
        """Have the worker list its equipment and, on `output`, play the calibration signal."""
        sound.ask(actor=self.actor, device=device, output=output)
        return _sound(device)


class CalibrateSound(OfSpeaking):
    @posts("calibrate_sound", body_of("calibrate_sound", ReadingForm), Sound, *OPERATORS)
    def post(self, device: Device, **values: Any) -> dict[str, Any]:
        """What the meter read while the signal played."""
        sound.calibrate(actor=self.actor, device=device, **filled(ReadingForm(), values))
        return _sound(device)


def _setup(device: Device) -> SetupForm:
    asked = SoundRequest.objects.filter(device=device).first()
    return SetupForm(device, asked.found if asked else {})


def _sound(device: Device) -> dict[str, Any]:
    asked = SoundRequest.objects.filter(device=device).values("state", "message").first()
    outputs = levels.outputs_of(levels.choices_of(device))
    latest = filter(None, (levels.latest(device, output) for output in outputs))
    holding = [level.output for level in latest if not levels.why_stale(level, device)]
    return {
        **shown(_setup(device)),
        "state": "",
        "message": "",
        **(asked or {}),
        "calibrated": holding,
    }


urlpatterns = [
    route(
        "devices/",
        "all-devices",
        get=lists(
            "list_all_devices",
            "The lab's devices, the retired ones last.",
            OPERATORS,
            DeviceRow,
            lambda _viewer: Device.objects.filter(client=None).order_by("retired", "name", "id"),
        ),
    ),
    path("devices/<uuid:id>/", OneDevice.as_view(), name="device"),
    route(
        "devices/<uuid:id>/retire/",
        "device-retire",
        OfDevice,
        post=presses("retire_device", "device-retire", "Its runs stay.", OPERATORS, RESTORE),
    ),
    path("devices/<uuid:id>/probes/", Probes.as_view(), name="probes"),
    path("devices/<uuid:id>/sound/", SoundSetup.as_view(), name="sound"),
    path("devices/<uuid:id>/sound/ask/", AskSound.as_view(), name="sound-ask"),
    path("devices/<uuid:id>/sound/calibrate/", CalibrateSound.as_view(), name="sound-calibrate"),
    path("devices/<uuid:id>/sound/remove/", RemoveSound.as_view(), name="sound-remove"),
    route(
        "profiles/",
        "profiles",
        get=lists(
            "list_profiles",
            "Assistants' profiles, by name.",
            OPERATORS,
            row_of(Profile, "id name content"),
            lambda _viewer: Profile.objects.all(),
        ),
        post=submits(
            "add_profile",
            "profile-new",
            "How to drive an assistant's screen.",
            OPERATORS,
            *_PROFILE,
            status=201,
        ),
    ),
    route(
        "profiles/<uuid:id>/",
        "profile",
        Profile,
        post=submits(
            "change_profile", "profile", "What is left out stays.", OPERATORS, *_PROFILE, needs=()
        ),
    ),
    route(
        "schedules/<uuid:id>/",
        "schedule",
        Schedule,
        post=submits(
            "change_schedule",
            "schedule",
            "What is left out stays. A client may change its own.",
            (Role.TESTER, Role.CLIENT),
            ScheduleForm,
            needs=(),
        ),
    ),
    route(
        "vision-model/",
        "vision-model",
        get=lists(
            "list_vision_models",
            "The one in use comes first.",
            MANAGER,
            row_of(VisionModel, "id name url model retired"),
            lambda _viewer: VisionModel.objects.all(),
        ),
        post=submits(
            "register_vision_model",
            "vision-model",
            "It proposes answers in the judging queue, in place of any earlier one.",
            MANAGER,
            VisionModelForm,
            slow=True,
            status=201,
        ),
    ),
    route(
        "vision-model/retire/",
        "vision-model-retire",
        post=presses(
            "retire_vision_model", "vision-model-retire", "Nothing more is sent to it.", MANAGER
        ),
    ),
]
