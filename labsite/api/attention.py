"""What deserves a reviewer's look, as the review page lists it."""

from typing import Any

from rest_framework import serializers

from accounts.models.people import STAFF
from evaluations.models import Commission
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import Output, gets
from reports.attention import TOPICS, Attention
from scoring import derived
from scoring.history import Evaluation


class AttentionTopic(Output):
    name = serializers.CharField(help_text=", ".join(TOPICS))
    title = serializers.CharField()
    rule = serializers.CharField()
    count = serializers.IntegerField()


class AttentionPoint(Output):
    subject = serializers.CharField()
    detail = serializers.CharField()
    item = serializers.UUIDField(source="case.item", allow_null=True)
    attempt = serializers.UUIDField(source="judged.record.id", allow_null=True)


class ChosenTopic(serializers.Serializer):
    topic = serializers.ChoiceField(list(TOPICS), default="short")


class Topics(OfCommission):
    @gets("list_attention", AttentionTopic, *STAFF, many=True)
    def get(self, commission: Commission) -> list[dict[str, Any]]:
        """What deserves a look on the graded build: each topic with its rule and count."""
        topics = _attention(commission).topics()
        return self.page([vars(topic) | {"count": len(topic.points)} for topic in topics])


class Points(OfCommission):
    @gets("list_attention_points", AttentionPoint, *STAFF, many=True, query=ChosenTopic)
    def get(self, commission: Commission, topic: str) -> Any:
        """The attempts, figures or deviations under one topic."""
        attention = _attention(commission)
        return attention.described(self.page(attention.topic(topic).points))


def _attention(commission: Commission) -> Attention:
    evaluation = Evaluation.of(commission)
    return Attention(evaluation, derived.grade(evaluation))
