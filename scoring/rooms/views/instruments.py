"""An instrument, its calibrations and its time out of service."""

from functools import partial

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.models.people import STAFF
from scoring.models import Calibration, Instrument
from scoring.rooms import equipment, forms, instruments
from web.pages import ReasonForm, bind, form_page, viewer


def new(request: HttpRequest) -> HttpResponse:
    actor, back = viewer(request, *equipment.KEEPERS), request.GET.get("next", "")
    local = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return form_page(
        request,
        forms.NewInstrumentForm(**bind(request)),
        partial(equipment.save_instrument, actor=actor),
        title=_("Add an instrument"),
        back=back if local else reverse("rooms"),
    )


def instrument(request: HttpRequest, id: str) -> HttpResponse:
    viewer(request, *STAFF)
    instrument, now = get_object_or_404(instruments.with_history(), id=id), timezone.now()
    context = {
        "instrument": instrument,
        "fault": instruments.fault(instrument, now),
        "in_service": instruments.in_service(instrument, now),
        "standing": instruments.standing_calibrations(instrument),
    }
    return render(request, "rooms/instrument.html", context)


def edit(request: HttpRequest, id: str) -> HttpResponse:
    actor, instrument = viewer(request, *equipment.KEEPERS), get_object_or_404(Instrument, id=id)
    return form_page(
        request,
        forms.InstrumentForm(**bind(request), initial=model_to_dict(instrument)),
        partial(equipment.save_instrument, actor=actor, instrument=instrument),
        title=str(instrument),
        back=reverse("instrument", args=[id]),
    )


def calibrate(request: HttpRequest, id: str) -> HttpResponse:
    actor, instrument = viewer(request, *equipment.KEEPERS), get_object_or_404(Instrument, id=id)
    return form_page(
        request,
        forms.CalibrationForm(**bind(request)),
        partial(equipment.calibrate, actor=actor, instrument=instrument),
        title=_("Calibration of %s") % instrument,
        back=reverse("instrument", args=[id]),
    )


def correct(request: HttpRequest, id: str) -> HttpResponse:
    actor, old = viewer(request, *equipment.KEEPERS), get_object_or_404(Calibration, id=id)
    initial = model_to_dict(old, ["calibrated", "due", "certificate"])
    return form_page(
        request,
        forms.CalibrationCorrectionForm(**bind(request), initial=initial),
        partial(equipment.calibrate, actor=actor, instrument=old.instrument, supersedes=old),
        title=_("Calibration of %s") % old.instrument,
        intro=_("The earlier entry stays on record."),
        back=reverse("instrument", args=[old.instrument_id]),
    )


def service(request: HttpRequest, id: str, in_service: bool) -> HttpResponse:
    actor, instrument = viewer(request, *equipment.KEEPERS), get_object_or_404(Instrument, id=id)
    return form_page(
        request,
        (ReasonForm if in_service else forms.OutOfServiceForm)(**bind(request)),
        partial(equipment.set_service, actor=actor, instrument=instrument, in_service=in_service),
        title=_("Return to service") if in_service else _("Take out of service"),
        intro=str(instrument),
        back=reverse("instrument", args=[id]),
    )
