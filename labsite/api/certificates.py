"""Certificates, and whether each holds."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from accounts.models import Lab, Role
from evaluations.models import Commission
from labsite.api.bodies import Reason
from labsite.api.endpoints import Endpoint, Output, gets, posts
from reports.certificates.status import PREFETCHED, Status, current, decide, history
from reports.models import Certificate
from web.pages import absolute


class StatusEvent(Output):
    day = serializers.DateField()
    status = serializers.CharField()
    reason = serializers.CharField()


class CertificateDetail(Output):
    id = serializers.UUIDField()
    number = serializers.CharField()
    commission = serializers.UUIDField()
    report = serializers.UUIDField(help_text="It lists the certificate's PDFs.")
    simulated = serializers.BooleanField()
    build = serializers.CharField()
    level = serializers.IntegerField()
    granted = serializers.DateField()
    expires = serializers.DateField()
    status = serializers.CharField(help_text=", ".join(Status.values))
    history = StatusEvent(many=True)
    url = serializers.CharField(help_text="Of its public page.")


class StatusDecision(Reason):
    status = serializers.ChoiceField(["suspended", "valid", "withdrawn"])


class CertificateFilter(serializers.Serializer):
    commission = serializers.UUIDField(source="issue__report__commission", required=False)
    client = serializers.UUIDField(source="issue__report__commission__client", required=False)
    standard = serializers.CharField(source="issue__report__commission__standard", required=False)
    number = serializers.CharField(required=False)
    status = serializers.ChoiceField(Status.values, required=False)
    expires_by = serializers.DateField(source="expires__lte", required=False)
    since = serializers.DateField(source="granted__gte", required=False)
    until = serializers.DateField(source="granted__lte", required=False)


class OfCertificate(Endpoint):
    queryset = (
        Certificate.objects.select_related("issue__report__commission", "issue__successor")
        .defer("issue__content", "issue__successor__content")
        .defer("issue__manifest", "issue__successor__manifest")
        .prefetch_related(*PREFETCHED)
    )

    def visible(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.filter(issue__report__commission__in=super().visible(Commission.objects.all()))

    def described(self, certificate: Certificate, lab: Lab) -> dict[str, Any]:
        report, events = certificate.issue.report, history(certificate, lab)
        return vars(certificate) | {
            "commission": report.commission_id,
            "report": report.id,
            "simulated": report.commission.simulated,
            "status": events[-1].status,
            "history": events,
            "url": absolute(self.request, certificate.get_absolute_url()),
        }


class Certificates(OfCertificate):
    @gets("list_certificates", CertificateDetail, many=True, query=CertificateFilter)
    def get(self, status: str = "", **where: Any) -> list[dict[str, Any]]:
        """Newest first. `since` and `until` are days of granting."""
        lab = Lab.current()
        rows: Any = self.visible(self.get_queryset()).filter(**where).order_by("-recorded", "id")
        if status:
            # It is derived, so no query can ask for it.
            rows = [certificate for certificate in rows if current(certificate, lab) == status]
        return [self.described(certificate, lab) for certificate in self.page(rows)]


class OneCertificate(OfCertificate):
    @gets("get_certificate", CertificateDetail)
    def get(self, certificate: Certificate) -> dict[str, Any]:
        """One certificate, as the list gives it."""
        return self.described(certificate, Lab.current())


class Decide(OfCertificate):
    @posts("decide_certificate", StatusDecision, CertificateDetail, Role.MANAGER, Role.SIGNATORY)
    def post(self, certificate: Certificate, status: str, reason: str) -> dict[str, Any]:
        """Suspend, reinstate or withdraw it. The reason is public."""
        decide(actor=self.actor, certificate=certificate, status=Status(status), reason=reason)
        return self.described(self.named(certificate.id), Lab.current())
