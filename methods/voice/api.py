"""Importing an assistant's results."""

from hashlib import sha256
from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from accounts.models import Role
from common.tables import MAX_BYTES
from evaluations.models import Commission
from labsite.api.bench import BenchRun
from labsite.api.bodies import Input
from labsite.api.bulk import FILE_NAME, MAX_ROWS, Imported, TableJSON, as_file, listed, planned
from labsite.api.commissions import OfTesting
from labsite.api.endpoints import posts
from labsite.api.forms import filled
from methods.voice.services import results
from scoring.forms import RunForm


class VoiceRow(Input):
    id = serializers.CharField(help_text="The case's key.")
    reply = serializers.CharField(required=False, allow_blank=True)
    intent = serializers.CharField(required=False, allow_blank=True)
    slots = serializers.DictField(required=False)
    action = serializers.CharField(required=False, allow_blank=True)
    rejected = serializers.BooleanField(required=False)
    candidates = serializers.ListField(child=serializers.CharField(), required=False)
    seconds = serializers.DecimalField(8, 3, required=False)
    lost = serializers.BooleanField(required=False, help_text="To an outage.")
    turn = serializers.IntegerField(
        required=False, help_text="From 1, where a dialogue has a row for each turn."
    )


class VoiceRows(BenchRun):
    rows = listed(VoiceRow(), MAX_ROWS, required=False)
    file = serializers.FileField(
        max_length=255,
        required=False,
        help_text="A table as the page takes it, in place of `rows`.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("rows" in attrs) == ("file" in attrs):
            raise serializers.ValidationError(_("Give either “rows” or “file”."))
        return attrs


class VoiceResults(OfTesting):
    parser_classes = [TableJSON, MultiPartParser]

    @posts(
        "import_results", VoiceRows, Imported, Role.TESTER, Role.CLIENT, status=201, repeatable=True
    )
    def post(self, commission: Commission, rows: Any = (), file: Any = None, **run: Any) -> Any:
        """Import what a voice assistant made of each case. Leave out what it does not report."""
        evaluation, chosen = planned(commission, "voice"), filled(RunForm(commission), run)
        by: dict[str, Any] = {"actor": self.actor, "commission": commission, **chosen}
        if file:
            content, name = file.read(MAX_BYTES + 1), file.name
            # As on the page, so that the same file gives no case a second attempt.
            by |= {"file": name, "request_key": sha256(content).hexdigest()}
        else:
            content, name, by["request_key"] = as_file(rows), FILE_NAME, str(self.keyed.id)
        return {"recorded": results.enter(**by, listed=results.read(evaluation, content, name))}


urlpatterns = [
    path("commissions/<uuid:id>/bulk/results/", VoiceResults.as_view(), name="bulk-results"),
]
