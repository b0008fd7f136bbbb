"""Case sets, and an import from its upload to a new version."""

from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from evaluations.case_sets import importing, views
from evaluations.case_sets.importing import EDITORS
from evaluations.case_sets.sheets import sheet_of
from evaluations.models import CaseSet, SetImport, SetVersion, standard_named
from labsite.api.bodies import Input
from labsite.api.commissions import Named
from labsite.api.endpoints import Endpoint, Output, gets, posts, serves
from labsite.api.forms import filled

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class CaseSetVersion(Output):
    id = serializers.UUIDField()
    number = serializers.IntegerField()
    file = serializers.CharField()
    imported = serializers.DateTimeField(source="recorded")
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text="cases, added, changed, dropped, left_out"
    )


class CaseSetDetail(Output):
    id = serializers.UUIDField()
    name = serializers.CharField()
    standard = serializers.CharField()
    owner = Named(allow_null=True, help_text="Null for the lab's.")
    versions = CaseSetVersion(many=True, help_text="Oldest first.")


class NewCaseSet(Input):
    name = serializers.CharField()
    standard = serializers.CharField()
    owner = serializers.UUIDField(required=False, help_text="From staff only: a client's id.")


class CaseSetFilter(serializers.Serializer):
    name = serializers.CharField(required=False)
    standard = serializers.CharField(required=False)


class VersionChoice(serializers.Serializer):
    version = serializers.IntegerField(
        required=False, min_value=1, max_value=2**31 - 1, help_text="Left out: the latest."
    )


class SetCase(Output):
    key = serializers.CharField()
    cells = serializers.DictField(child=serializers.CharField(), help_text="As in the export.")


class BadRow(Output):
    row = serializers.IntegerField()
    message = serializers.CharField()


class CaseImport(Output):
    id = serializers.UUIDField()
    case_set = serializers.UUIDField(source="case_set_id")
    state = serializers.CharField(help_text=", ".join(SetImport.State.values))
    error = serializers.CharField(help_text="Why the whole file was refused.")
    headings = serializers.ListField(child=serializers.CharField())
    columns = serializers.DictField(
        source="mapping", child=serializers.IntegerField(), help_text="Places among `headings`."
    )
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="Rows, by mark.")
    notes = serializers.ListField(child=serializers.CharField())
    problems = BadRow(many=True)


class CasesFile(Input):
    file = serializers.FileField(max_length=255)
    encoding = serializers.ChoiceField(["utf-8", "gb18030", "cp1252"], required=False)


class Columns(Input):
    columns = serializers.DictField(
        child=serializers.IntegerField(allow_null=True),
        help_text="Each column's place among `headings`, from 0, or null. Left out: as it is.",
    )


class Confirmation(Input):
    leave_out = serializers.BooleanField(default=False, help_text="Import without the bad rows.")


class OfCaseSet(Endpoint):
    queryset = CaseSet.objects.select_related("owner")


class OfImport(Endpoint):
    queryset = SetImport.objects.select_related("case_set")


class CaseSets(OfCaseSet):
    @gets("list_case_sets", CaseSetDetail, many=True, query=CaseSetFilter)
    def get(self, **where: str) -> list[CaseSet]:
        """By name. A client gets its own."""
        sets = self.visible(self.get_queryset().filter(**where))
        return self.page(sets.order_by("name", "id").prefetch_related("versions"))

    @posts("create_case_set", NewCaseSet, CaseSetDetail, *EDITORS, status=201)
    def post(self, **fields: Any) -> CaseSet:
        """An empty set. A client's is always its own."""
        return importing.create(actor=self.actor, **filled(views.CaseSetForm(self.actor), fields))


class OneCaseSet(OfCaseSet):
    @gets("get_case_set", CaseSetDetail)
    def get(self, case_set: CaseSet) -> CaseSet:
        """With its versions."""
        return case_set


class Cases(OfCaseSet):
    @gets("list_set_cases", SetCase, many=True, query=VersionChoice)
    def get(self, case_set: CaseSet, version: int = 0) -> list[dict[str, Any]]:
        """The cases of one version, by id."""
        chosen, sheet = _version(case_set, version), sheet_of(standard_named(case_set.standard))
        cases = self.page(chosen.cases.order_by("case__key") if chosen else [])
        return [{"key": each.parsed.key, "cells": sheet.cells(each.parsed)} for each in cases]


class Export(OfCaseSet):
    @serves("export_case_set", _XLSX, query=VersionChoice)
    def get(self, case_set: CaseSet, version: int = 0) -> HttpResponseBase:
        """A workbook that imports again unchanged."""
        return views.download(self.request._request, case_set, _version(case_set, version))


class Upload(OfCaseSet):
    parser_classes = [MultiPartParser]

    @posts("upload_cases", CasesFile, CaseImport, *EDITORS, status=201, repeatable=True)
    def post(self, case_set: CaseSet, **file: Any) -> dict[str, Any]:
        """The next version's file. If its headings are known, a worker checks the rows at once."""
        # The idempotency key's fingerprint has read it.
        file["file"].seek(0)
        upload = importing.upload(actor=self.actor, case_set=case_set, **file)
        if (form := views.MappingForm(upload, data=upload.mapping)).is_valid():
            importing.check(actor=self.actor, upload=upload, **form.cleaned_data)
        return _described(upload)


class OneImport(OfImport):
    @gets("get_case_import", CaseImport, *EDITORS)
    def get(self, upload: SetImport) -> dict[str, Any]:
        """Poll it while it is `checking` or `saving`. Once `checked`, it is the preview."""
        return _described(upload)


class MatchColumns(OfImport):
    @posts("match_columns", Columns, CaseImport, *EDITORS)
    def post(self, upload: SetImport, columns: dict[str, Any]) -> dict[str, Any]:
        """Say which heading is which column, and check the rows."""
        importing.check(
            actor=self.actor, upload=upload, **filled(views.MappingForm(upload), columns)
        )
        return _described(upload)


class Confirm(OfImport):
    @posts("confirm_case_import", Confirmation, CaseImport, *EDITORS)
    def post(self, upload: SetImport, leave_out: bool) -> dict[str, Any]:
        """Save a checked import as the set's next version."""
        importing.confirm(actor=self.actor, upload=upload, leave_out=leave_out)
        return _described(upload)


def _version(case_set: CaseSet, number: int) -> SetVersion | None:
    if number:
        return get_object_or_404(case_set.versions.all(), number=number)
    return case_set.versions.last()


def _described(upload: SetImport) -> dict[str, Any]:
    preview = upload.preview
    return vars(upload) | {
        "headings": [heading for heading, _value in upload.headings],
        "counts": preview.get("counts", {}),
        "notes": [*preview.get("not_read", ()), *preview.get("notes", ())],
        "problems": [{"row": row, "message": message} for row, message in upload.problems],
    }
