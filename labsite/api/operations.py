"""Long work that a request left to a worker."""

from django.db.models import QuerySet
from rest_framework import serializers

from jobs import operations
from jobs.models import Operation
from labsite.api.endpoints import Endpoint, Output, gets, posts


class OperationDetail(Output):
    id = serializers.UUIDField()
    state = serializers.CharField(help_text=", ".join(Operation.State.values))
    done = serializers.IntegerField(help_text="Steps, of `total`. Both are 0 if that is unknown.")
    total = serializers.IntegerField()
    error = serializers.CharField(help_text="Why it failed.")
    report = serializers.SerializerMethodField(help_text="Once it is done.")

    def get_report(self, operation: Operation) -> str | None:
        return (operation.result or {}).get("report")


class OfOperation(Endpoint):
    def get_queryset(self) -> QuerySet[Operation]:
        return Operation.objects.all()

    def visible(self, rows: QuerySet[Operation]) -> QuerySet[Operation]:
        return rows.filter(actor=self.actor)


class OneOperation(OfOperation):
    @gets("get_operation", OperationDetail)
    def get(self, operation: Operation) -> Operation:
        """The progress of your own request. It is kept for a day."""
        return operation


class Cancel(OfOperation):
    @posts("cancel_operation", None, OperationDetail)
    def post(self, operation: Operation) -> Operation:
        """Work that is past its last chance to stop is finished all the same."""
        operations.cancel(operation)
        return self.named(operation.id)
