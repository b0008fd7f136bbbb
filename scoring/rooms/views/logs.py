"""Importing a logger's export: upload, then preview and adjust until it is confirmed."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Lab
from audit import files
from common.errors import Refusal
from common.memory import gc_paused
from common.tables import MAX_BYTES
from evaluations import previewed
from evaluations.changes import Changes, Status
from evaluations.packs.schema import Standard
from evaluations.views.imports import deferred, deferred_upload, previewed_upload
from scoring.loggers import Log, headings_of, read_log
from scoring.loggers.excursions import Point, find_excursions
from scoring.models import Instrument, Room
from scoring.rooms import equipment, forms, instruments, readings
from web.pages import bind, form_page, viewer
from web.tags import moment, say, semicolons

_SHOWN = 10


def import_log(request: HttpRequest, id: str) -> HttpResponse:
    actor, room = viewer(request, *equipment.KEEPERS), get_object_or_404(Room, id=id)
    signer = signing.Signer(salt=f"log:{actor.pk}:{request.path}")
    title = _("Import a log: %s") % room
    if "upload" in request.POST:
        upload = previewed_upload(signer, request.POST["upload"])
        waiting = deferred(request, upload["file"]["size"], title)
        return waiting or _preview(request, room, signer, upload, request.POST)

    def keep(file: UploadedFile, encoding: str, instrument: Instrument) -> HttpResponse:
        if waiting := deferred_upload(request, file, title):
            return waiting
        content = file.read(MAX_BYTES + 1)
        headings_of(content, str(file.name), encoding=encoding or None)
        stored = files.store(ContentFile(content, file.name))
        upload = {"file": stored, "encoding": encoding or None, "instrument": str(instrument.id)}
        return _preview(request, room, signer, upload, {})

    return form_page(
        request,
        forms.LogUploadForm(**bind(request)),
        keep,
        title=title,
        back=reverse("room", args=[id]),
        submit=_("Preview"),
    )


@gc_paused()
def _preview(
    request: HttpRequest, room: Room, signer: signing.Signer, upload: dict[str, Any], data: Any
) -> HttpResponse:
    file, standard = upload["file"], readings.lab_standard()
    source = (files.read(file["sha256"]), file["name"])
    headings = headings_of(*source, encoding=upload["encoding"])
    instrument = instruments.with_history([upload["instrument"]]).get()
    form = forms.LogOptionsForm(standard, headings, data=data)
    context: dict[str, Any] = {"room": room, "standard": standard, "instrument": instrument}
    try:
        if form.is_valid():
            options = dict(form.cleaned_data)
            outdoor = options.pop("outdoor")
            read = partial(read_checked, *source, encoding=upload["encoding"], **options)
            log, checked = previewed.once((upload, options), read)
            changes = readings.review_readings(room, instrument, checked, outdoor)
            # Only what was previewed is imported: changed options get a preview of their own.
            context["previewed"] = signer.sign_object([upload, form.cleaned_data])
            failing = any(changes.having(Status.FAILING))
            if data.get("confirm") == context["previewed"] and changes.to_write() and not failing:
                previewed.forget()
                record = partial(
                    readings.store_readings, actor=viewer(request), room=room, file=file
                )
                added = record(instrument=instrument, readings=checked, outdoor=outdoor)
                counts = {"new": len(added), "known": len(log.measurements) - len(added)}
                message = _("Readings imported: %(new)d. Already on record: %(known)d.")
                messages.success(request, message % counts)
                return redirect("room", room.id)
            context |= _summary(standard, instrument, log, changes, outdoor)
            changes.require_none_failing()
    except Refusal as refusal:
        context |= {"problem": str(refusal), "previewed": None}
    context |= {
        "form": form,
        "file": file,
        "upload": signer.sign_object(upload),
        "suggestions": [Lab.current().time_zone, "UTC"],
    }
    return render(request, "rooms/import.html", context)


def read_checked(content: bytes, name: str, **options: Any) -> tuple[Log, readings.Checked]:
    log = read_log(content, name, **options)
    if not log.zoned:
        message = _("The file states no time zone, and starts at %s. Give its clock's zone.")
        raise Refusal(message % log.measurements[0].time.isoformat(" "))
    return log, readings.checked_readings(log.measurements)


def _summary(
    standard: Standard,
    instrument: Instrument,
    log: Log,
    changes: Changes[readings.Timed],
    outdoor: bool,
) -> dict[str, Any]:
    readings = log.measurements
    points = (Point(m.time, m.values, outdoor) for m in readings)
    excursions = find_excursions(standard.conditions, points)
    days = {m.time.date(): m.time for m in readings}.values()
    sources = {name: standard.conditions[name] for name in log.units if name in standard.conditions}
    period = {"first": moment(readings[0].time), "last": moment(readings[-1].time)}
    changes.notes.append(_("From %(first)s to %(last)s, in the lab's time zone.") % period)
    changes.notes.append(
        semicolons(
            f"{say(quantity.title)} ← {log.headings[log.positions[name]][:60]} · {log.units[name]}"
            for name, quantity in sources.items()
        )
    )
    changes.not_read += log.notes
    return {
        "header": [_("Time"), *(f"{say(q.title)} ({q.unit})" for q in sources.values())],
        "changes": changes.summary(lambda row: [moment(row[0]), *map(row[1].get, sources)]),
        "excursion_count": len(excursions),
        "excursions": [
            (standard.conditions[e.quantity], e, e.worst().values[e.quantity])
            for e in excursions[:_SHOWN]
        ],
        "fault": instruments.fault(instrument, *days),
    }
