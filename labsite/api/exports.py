"""A run in the formats of other tools."""

from django.http.response import HttpResponseBase

from labsite import junit
from labsite.api.endpoints import serves
from labsite.api.runs import OfRun
from scoring.models import Run


class JUnit(OfRun):
    @serves("export_junit", "application/xml")
    def get(self, run: Run) -> HttpResponseBase:
        """The results so far of the run's build, as JUnit XML."""
        return junit.download(self.request._request, run, self.actor)
