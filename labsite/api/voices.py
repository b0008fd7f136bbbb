"""The voice library."""

from typing import Any

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from accounts.models.people import STAFF
from audit import files
from common.errors import Refusal
from devices.voices import library, uploads, utterances
from devices.voices.forms import SpeakerForm
from evaluations import standards, voicing
from evaluations.hooks import method_of
from evaluations.library import EDITORS
from evaluations.models import CaseSet, Clip, Speaker, WakeWord
from labsite.api.attempts import Upload
from labsite.api.bodies import Input
from labsite.api.endpoints import Endpoint, Output, gets, posts, serves
from labsite.api.form_fields import body_of
from labsite.api.forms import filled
from web.languages import for_reader

_STATES = list(utterances.STATES)


class SpeakerDetail(Output):
    id = serializers.UUIDField()
    name = serializers.CharField()
    description = serializers.CharField()
    kind = serializers.CharField(help_text=", ".join(Speaker.Kind.values))
    language = serializers.CharField(help_text="zh, en, or empty for both.")
    voice = serializers.CharField()
    second_voice = serializers.CharField()
    retired = serializers.BooleanField()
    busy = serializers.SerializerMethodField(help_text="A worker synthesises or checks its clips.")
    fault = serializers.SerializerMethodField(help_text="Why the worker last gave up, or empty.")

    def get_busy(self, speaker: Speaker) -> bool:
        return library.is_busy(speaker)

    def get_fault(self, speaker: Speaker) -> str:
        return for_reader(speaker.fault)


class NewSpeaker(Input):
    name = serializers.CharField()
    description = serializers.CharField(required=False, allow_blank=True)
    kind = serializers.CharField(required=False, help_text=", ".join(Speaker.Kind.values))
    language = serializers.CharField(required=False, allow_blank=True)
    voice = serializers.CharField(required=False, allow_blank=True)
    second_voice = serializers.CharField(required=False, allow_blank=True)


class ClipDetail(Output):
    id = serializers.UUIDField(source="clip.id")
    text = serializers.CharField(source="clip.text")
    seconds = serializers.FloatField(source="clip.seconds")
    state = serializers.CharField(help_text=", ".join(_STATES[1:]))
    heard = serializers.CharField(source="by_recogniser.heard", allow_null=True)


class UtteranceDetail(Output):
    text = serializers.CharField(source="utterance.text")
    names = serializers.ListField(source="utterance.names", child=serializers.CharField())
    state = serializers.CharField(help_text=", ".join(_STATES))
    clip = ClipDetail(source="standing", allow_null=True)


class AddedClips(Output):
    clips = ClipDetail(many=True)


class OfCases(serializers.Serializer):
    standard = serializers.CharField(max_length=60)
    case_set = serializers.UUIDField(required=False, help_text="Left out: the case library.")


class UtteranceFilter(OfCases):
    state = serializers.ChoiceField(_STATES, required=False)


class Synthesis(OfCases, Input):
    pass


class ClipUpload(OfCases, Upload):
    pass


class Listened(Input):
    accepted = serializers.BooleanField(help_text="Whether it says its text.")


class NewWakeWord(Input):
    text = serializers.CharField(max_length=40)


class WakeWordDetail(Output):
    text = serializers.CharField()


def _source(standard: str, case_set: object = None) -> dict[str, Any]:
    pack = standards.find(standard)
    if pack is None or not method_of(pack).planning.utterances:
        raise Refusal(_("There is no such standard with spoken cases."))
    chosen = CaseSet.objects.filter(standard=standard, id=case_set).first()  # type: ignore[misc]
    if case_set and not chosen:
        raise Refusal(_("The standard has no such case set."))
    return {"standard": pack, "case_set": chosen}


SpeakerChange = body_of("change_speaker", SpeakerForm, needs=())


class Speakers(Endpoint):
    queryset = Speaker.objects.all()

    @gets("list_speakers", SpeakerDetail, *STAFF, many=True)
    def get(self) -> list[Speaker]:
        """The voice library's speakers."""
        return self.page(Speaker.objects.all())

    @posts("add_speaker", NewSpeaker, SpeakerDetail, *EDITORS, status=201)
    def post(self, **fields: str) -> Speaker:
        """Add a person or a synthetic voice."""
        return library.add_speaker(actor=self.actor, **filled(SpeakerForm(), fields))


class OneSpeaker(Endpoint):
    queryset = Speaker.objects.all()

    @posts("change_speaker", SpeakerChange, SpeakerDetail, *EDITORS)
    def post(self, speaker: Speaker, **values: Any) -> Speaker:
        """What is left out stays."""
        given = filled(SpeakerForm(instance=speaker), values)
        return library.save_speaker(actor=self.actor, speaker=speaker, **given)


class Recheck(Endpoint):
    queryset = Speaker.objects.all()

    @posts("recheck_clips", None, SpeakerDetail, *EDITORS)
    def post(self, speaker: Speaker) -> Speaker:
        """Have the recogniser check the clips that await it."""
        library.request_checks(actor=self.actor, speaker=speaker)
        return speaker


class Utterances(Endpoint):
    queryset = Speaker.objects.all()

    @gets("list_utterances", UtteranceDetail, *STAFF, many=True, query=UtteranceFilter)
    def get(self, speaker: Speaker, state: str = "", **source: Any) -> list[utterances.Line]:
        """What there is to say, each with the speaker's newest clip."""
        lines = utterances.lines(speaker, utterances.of(**_source(**source)))
        return self.page([line for line in lines if state in ("", line.state)])


class AddClips(Endpoint):
    queryset = Speaker.objects.all()
    parser_classes = [MultiPartParser]

    @posts("add_clips", ClipUpload, AddedClips, *EDITORS, status=201, repeatable=True)
    def post(self, speaker: Speaker, file: list[Any], **source: Any) -> dict[str, Any]:
        """Sound files or ZIPs, with an optional sheet: all or none."""
        said = utterances.of(**_source(**source))
        clips = uploads.add(actor=self.actor, speaker=speaker, utterances=said, uploads=file)
        return {"clips": voicing.standings(Clip.objects.filter(id__in=[clip.id for clip in clips]))}


class Synthesise(Endpoint):
    queryset = Speaker.objects.all()

    @posts("synthesise_clips", Synthesis, SpeakerDetail, *EDITORS, status=202)
    def post(self, speaker: Speaker, **source: Any) -> Speaker:
        """Have a worker make and check each clip that is missing or was rejected."""
        library.request_synthesis(actor=self.actor, speaker=speaker, **_source(**source))
        return speaker


class Sound(Endpoint):
    queryset = Clip.objects.all()

    @serves("download_clip", "audio/wav", *STAFF)
    def get(self, clip: Clip) -> HttpResponseBase:
        """The clip's bytes."""
        return files.serve(self.request._request, clip.sha256, clip.name)


class Check(Endpoint):
    queryset = Clip.objects.all()

    @posts("check_clip", Listened, ClipDetail, *EDITORS)
    def post(self, clip: Clip, accepted: bool) -> voicing.Standing:
        """Confirm or reject it, having listened to it."""
        library.judge(actor=self.actor, clip=clip, accepted=accepted)
        return voicing.standings(Clip.objects.filter(id=clip.id))[0]


class WakeWords(Endpoint):
    queryset = WakeWord.objects.all()

    @posts("add_wake_word", NewWakeWord, WakeWordDetail, *EDITORS, status=201)
    def post(self, text: str) -> WakeWord:
        """It is then listed among the utterances of every standard."""
        return library.add_wake_word(actor=self.actor, text=text)
