from typing import Any
from uuid import UUID

from django.db import models
from django.utils import timezone

from accounts.models import User
from audit import files
from audit.joins import Mark
from audit.models import FileRecord, Record, ScopedModel, new_salt, where_set
from common import canonical
from evaluations.models import CaseVersion, Commission, PlanItem
from scoring.models.rooms import Reading
from scoring.models.runs import Preparation, Run


class Attempt(Record):
    run = models.ForeignKey(Run, models.PROTECT, related_name="attempts", db_index=False)
    item = models.ForeignKey(PlanItem, models.PROTECT, related_name="attempts", db_index=False)
    # Counts through all of the item's runs, so that a second run gives no fresh attempts.
    seq = models.PositiveIntegerField()
    started = models.DateTimeField()
    preparation = models.ForeignKey(
        Preparation, models.PROTECT, null=True, related_name="+", db_index=False
    )
    # Quantity to the id of the reading that gave it at the start.
    readings = models.JSONField(default=dict)
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    # A request sent twice finds its first attempt by this.
    request_key = models.CharField(max_length=100)

    BATCH_FIELD = "id"
    KIND = "attempt"
    SEALED = (
        "run_id",
        "item_id",
        "seq",
        "started",
        "preparation_id",
        "readings",
        "actor_id",
        "request_key",
    )
    CLIENT = "run__commission__client"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "seq"], name="one_attempt_a_place"),
            models.UniqueConstraint(fields=["item", "request_key"], name="one_attempt_a_request"),
        ]
        indexes = [
            models.Index(fields=["run", "actor"], name="who_tested"),
            where_set("preparation", "prepared_attempts"),
        ]


class AttemptEnd(Record):
    class Cause(models.TextChoices):
        STOPPED = "stopped"
        ABANDONED = "abandoned"
        ENTERED = "entered"

    attempt = models.OneToOneField(Attempt, models.PROTECT, related_name="ending")
    ended = models.DateTimeField()
    cause = models.CharField(max_length=20, choices=Cause)
    output = models.TextField(blank=True)
    # Decimal strings; `seconds` is always there.
    measures = models.JSONField()
    salt = models.CharField(max_length=32, default=new_salt)
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)

    BATCH_FIELD = "id"
    KIND = "ending"
    SEALED = ("attempt_id", "ended", "cause", "measures", "actor_id")

    class Meta:
        db_table = "scoring_ending"

    def sealed(self) -> dict[str, Any]:
        # An output gives away the secret source it was made from, so it can be withheld too.
        output = canonical.digest("output", {"salt": self.salt, "text": self.output})
        return {**super().sealed(), "output": output}


class Judgement(Record):
    """What a person or a scorer says of one dimension of an attempt."""

    attempt = models.ForeignKey(Attempt, models.PROTECT, related_name="judgements", db_index=False)
    # Its place among the attempt's judgements, which clocks could not be trusted to give.
    seq = models.PositiveIntegerField()
    round = models.PositiveIntegerField(default=1)
    # `verdict`, `answer`, or one of a method's own. Its value is an object.
    dimension = models.CharField(max_length=30)
    value = models.JSONField()
    judge = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    # Where no person judged: the scorer's name, versions and settings.
    scorer = models.JSONField(null=True)
    note = models.TextField(blank=True)
    supersedes = models.OneToOneField("self", models.PROTECT, null=True, related_name="+")
    inherited_from = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", db_index=False
    )

    BATCH_FIELD = "id"
    KIND = "judgement"
    SEALED = (
        "attempt_id",
        "seq",
        "round",
        "dimension",
        "value",
        "judge_id",
        "scorer",
        "note",
        "supersedes_id",
        "inherited_from_id",
    )

    class Meta:
        ordering = ["seq"]
        constraints = [
            models.UniqueConstraint(fields=["attempt", "seq"], name="one_judgement_a_place")
        ]
        indexes = [
            where_set("judge", "peoples_judgements"),
            where_set("inherited_from", "inherited_judgements"),
        ]


class Approval(Record):
    """A reviewer's answer on a judgement that the rules hold back."""

    judgement = models.OneToOneField(Judgement, models.PROTECT, related_name="approval")
    approved = models.BooleanField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()

    KIND = "approval"
    SEALED = ("judgement_id", "approved", "actor_id", "reason")


class Voiding(Record):
    """A reviewer's finding that an attempt was made under conditions out of range."""

    attempt = Mark(Attempt, models.PROTECT, related_name="voiding")
    reading = models.ForeignKey(Reading, models.PROTECT, null=True)
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reason = models.TextField()

    BATCH_FIELD = "id"
    KIND = "voiding"
    SEALED = ("attempt_id", "reading_id", "actor_id", "reason")


class Evidence(FileRecord):
    class Source(models.TextChoices):
        CAMERA = "camera"
        SCREEN = "screen"
        # What the product said or did, in a tester's words.
        WORDS = "words"
        # An imported table of results.
        LOG = "log"

    attempt = models.ForeignKey(Attempt, models.PROTECT, related_name="evidence")
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    # Empty for a file that a tester chose or an adapter made.
    source = models.CharField(max_length=10, choices=Source, blank=True, default="", db_default="")

    BATCH_FIELD = "id"
    KIND = "evidence"
    SEALED = ("attempt_id", "actor_id")

    class Meta:
        # A batch's rows share their time.
        ordering = ["recorded", "id"]

    def sealed(self) -> dict[str, Any]:
        return super().sealed() | ({"source": self.source} if self.source else {})

    @property
    def words(self) -> str:
        return files.read(self.sha256).decode() if self.source == self.Source.WORDS else ""

    @staticmethod
    def open_to(client: UUID) -> models.Q:
        """As `layout.secret_evidence` decides for a client's bundle, and a released case's too."""
        case = "attempt__item__version__"
        by_hand = models.Q(source="", actor__isnull=False, attempt__run__driven=False)
        by_hand &= models.Q(**{f"{case}facts__sample_task": ""})
        own = models.Q(attempt__run__commission__client=client)
        return own & (by_hand | CaseVersion.open_to(client, case))


class PanelRound(ScopedModel):
    """Who is to rate a build. The ratings themselves are judgements with its number."""

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="panel_rounds")
    build = models.CharField(max_length=100)
    number = models.PositiveIntegerField()
    raters = models.ManyToManyField(User, related_name="+")
    opened = models.DateTimeField(default=timezone.now)
    # Why the build is rated again.
    reason = models.TextField(blank=True)
    # When its raters could first see each other's ratings. Those made before then are final.
    revealed = models.DateTimeField(null=True)

    class Meta:
        ordering = ["opened"]
        constraints = [
            models.UniqueConstraint(
                fields=["commission", "build", "number"], name="one_round_a_number"
            )
        ]
