from datetime import date
from uuid import UUID

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Organisation, User
from audit.models import FileRecord, Record, Scoped, ScopedModel
from evaluations.models.packs import standard_named
from evaluations.packs.schema import Standard
from web.tags import colon

# The one stage of a client's own tests. It is no `Stage`, so the lab's queues and steps pass it by.
SELF_SERVICE = "self-service"


class Commission(ScopedModel):
    class Stage(models.TextChoices):
        SUBMITTED = "submitted", _("Submitted")
        RETURNED = "returned", _("Returned")
        TESTING = "testing", _("In test")
        PAUSED = "paused", _("Paused")
        REVIEW = "review", _("In review")
        APPROVED = "approved", _("Approved")
        ISSUED = "issued", _("Issued")

    class Terminal(models.TextChoices):
        GENERAL = "general", _("General terminal")
        SPECIALISED = "specialised", _("Specialised terminal")

    class Category(models.TextChoices):
        COMMISSIONED = "commissioned", _("Commissioned test")
        TYPE = "type", _("Type test")
        CERTIFICATION = "certification", _("Certification test")
        ACCEPTANCE = "acceptance", _("Acceptance test")
        SUPERVISION = "supervision", _("Supervisory spot check")
        ARBITRATION = "arbitration", _("Arbitration test")

    number = models.CharField(max_length=60, unique=True)
    client = models.ForeignKey(Organisation, models.PROTECT)
    standard = models.CharField(_("Standard"), max_length=60)
    submitted = models.DateTimeField(default=timezone.now)
    stage = models.CharField(
        max_length=20,
        choices=[*Stage.choices, (SELF_SERVICE, _("Self-service"))],
        default=Stage.SUBMITTED,
    )
    # The client's set that it tests in self-service. Empty for an order to the lab.
    case_set = models.OneToOneField("CaseSet", models.PROTECT, null=True, related_name="+")
    # Why it was last returned, paused or sent back.
    stage_reason = models.TextField(blank=True)
    # Set when it is ended early: its report is then partial.
    end_reason = models.TextField(blank=True)
    # Set by its first run on a simulated device, and never cleared.
    simulated = models.BooleanField(default=False)

    applicant = models.CharField(_("Applicant"), max_length=200)
    applicant_address = models.CharField(_("Applicant's address"), max_length=300)
    contact = models.CharField(_("Contact person, with telephone or email"), max_length=200)
    manufacturer = models.CharField(_("Manufacturer"), max_length=200)
    product = models.CharField(_("Product"), max_length=200)
    model = models.CharField(_("Model"), max_length=100)
    software_version = models.CharField(_("Software version"), max_length=100)
    category = models.CharField(
        _("Test category"), max_length=20, choices=Category, default=Category.COMMISSIONED
    )
    terminal = models.CharField(
        _("Kind of terminal"), max_length=20, choices=Terminal, default=Terminal.GENERAL
    )
    target = models.PositiveSmallIntegerField(_("Target level"))
    # The target as accepted; `target` may be lowered later.
    first_target = models.PositiveSmallIntegerField()
    # The words of the decision rule that the client accepted, in both languages.
    decision_rule = models.JSONField()
    # Staff entered it for the client, and may go on acting on the client's behalf.
    booked = models.BooleanField(default=False, db_default=False)
    # Who at the client accepted the decision rule, where staff recorded that.
    rule_accepted_by = models.CharField(max_length=100, default="", db_default="")

    # The client's answers to what the standard's method asks beforehand.
    declared = models.JSONField(default=dict)
    tester = models.ForeignKey(User, models.PROTECT, null=True, verbose_name=_("Tester"))
    due = models.DateField(_("Due date"), null=True)

    CLIENT = "client"

    class Meta:
        ordering = ["-submitted"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(case_set__isnull=False, stage=SELF_SERVICE)
                | (models.Q(case_set__isnull=True) & ~models.Q(stage=SELF_SERVICE)),
                name="self_service_for_good",
            )
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.product}"

    def get_absolute_url(self) -> str:
        return reverse("commission", args=[self.id])

    @classmethod
    def orders(cls) -> "Scoped[Commission]":
        """For lists, which clients' own tests stay out of."""
        return cls.objects.filter(case_set=None)

    @property
    def is_self_service(self) -> bool:
        return self.stage == SELF_SERVICE

    @classmethod
    def overdue_on(cls, day: date) -> models.Q:
        return models.Q(due__lt=day) & ~models.Q(stage=cls.Stage.ISSUED)

    @property
    def pack(self) -> Standard:
        """The standard as shipped today, or as published. A frozen plan keeps its own."""
        return standard_named(self.standard)

    @property
    def is_open(self) -> bool:
        """Open to observations. A report in review rests on what it was made from."""
        return self.stage in OPEN_STAGES

    @property
    def takes_tests(self) -> bool:
        return self.is_open and not self.end_reason


OPEN_STAGES = (Commission.Stage.TESTING, Commission.Stage.PAUSED)
# In which runs start and results are imported.
RUN_STAGES = (Commission.Stage.TESTING, SELF_SERVICE)
# What a client states and an amendment may correct. Not the kind of terminal: the plan rests on it.
PARTICULARS = (
    "applicant",
    "applicant_address",
    "contact",
    "manufacturer",
    "product",
    "model",
    "software_version",
    "category",
)


class Attachment(FileRecord):
    commission = models.ForeignKey(Commission, models.PROTECT, related_name="attachments")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "attachment"
    SEALED = ("commission_id", "actor_id")
    CLIENT = "commission__client"


class ContractReview(Record):
    """What a manager confirmed before the lab took the work on (ISO/IEC 17025, 7.1)."""

    class Point(models.TextChoices):
        REQUIREMENTS = "requirements", _("The client's requirements are clear and in writing")
        METHOD = "method", _("The method suits the product, and its standard is current")
        RESOURCES = "resources", _("The lab has the people, equipment and rooms for the work")
        EXTERNAL = "external", _("No work is subcontracted, or the client has agreed to it")
        RULE = "rule", _("The decision rule is agreed with the client")
        TERMS = "terms", _("The due date and the handling of samples are agreed")

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="contract_reviews")
    # Each point that was asked, and whether it was confirmed.
    points = models.JSONField()
    remark = models.TextField(blank=True)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "contractreview"
    SEALED = ("commission_id", "points", "remark", "actor_id")

    class Meta:
        ordering = ["recorded"]

    @property
    def confirmed(self) -> list[str]:
        return [point for point in self.Point.values if self.points.get(point)]

    @property
    def answers(self) -> list[tuple[object, bool]]:
        return [(p.label, self.points[p.value]) for p in self.Point if p.value in self.points]


class Sample(ScopedModel):
    """A unit received for test, with one id from receipt to return (ISO/IEC 17025, 7.4)."""

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="samples")
    code = models.CharField(max_length=70, unique=True)
    serial = models.CharField(_("Serial number"), max_length=100)
    # Of 15 digits each, separated by spaces.
    imei = models.CharField("IMEI", max_length=100, blank=True, default="", db_default="")
    identifiers = models.CharField(
        _("Other identifiers"),
        max_length=300,
        blank=True,
        default="",
        db_default="",
        help_text=_("Such as a MAC address, MEID or VIN."),
    )
    configuration = models.CharField(
        _("Configuration"),
        max_length=500,
        blank=True,
        default="",
        db_default="",
        help_text=_("Such as its hardware version, memory and colour."),
    )
    accessories = models.CharField(
        _("Accessories"), max_length=500, blank=True, default="", db_default=""
    )
    condition = models.CharField(_("Condition on receipt"), max_length=300)
    deviation = models.CharField(
        _("Deviation accepted by the client"),
        max_length=300,
        blank=True,
        help_text=_("Printed in the report."),
    )
    received = models.DateField(_("Received on"))
    returned = models.DateField(_("Returned on"), null=True)

    CLIENT = "commission__client"

    class Meta:
        ordering = ["received", "code"]
        constraints = [
            models.UniqueConstraint(fields=["commission", "serial"], name="one_sample_a_serial")
        ]

    def __str__(self) -> str:
        return f"{self.code} ({self.serial})"

    def get_absolute_url(self) -> str:
        return reverse("sample", args=[self.id])

    @property
    def photos(self) -> "models.QuerySet[SamplePhoto]":
        return self.all_photos.filter(withdrawal=None)

    @property
    def description(self) -> list[tuple[str, str]]:
        """Its identifiers, configuration and accessories, where given, each with its label."""
        fields = (f for f in self._meta.fields if f.name in DESCRIPTION and getattr(self, f.name))
        return [(str(field.verbose_name), getattr(self, field.name)) for field in fields]

    @property
    def described(self) -> str:
        return "\n".join(f"{label}{colon()}{value}" for label, value in self.description)


DESCRIPTION = ("imei", "identifiers", "configuration", "accessories")


class SamplePhoto(FileRecord):
    sample = models.ForeignKey(Sample, models.PROTECT, related_name="all_photos")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "samplephoto"
    SEALED = ("sample_id", "actor_id")

    class Meta:
        ordering = ["recorded", "name"]

    @staticmethod
    def open_to(client: UUID) -> models.Q:
        # A photo that was withdrawn may show another client's product.
        return models.Q(sample__commission__client=client, withdrawal=None)


class PhotoWithdrawal(Record):
    photo = models.OneToOneField(SamplePhoto, models.PROTECT, related_name="withdrawal")
    reason = models.TextField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "photowithdrawal"
    SEALED = ("photo_id", "reason", "actor_id")


class Retest(Record):
    """Links a commission for a new build to the round before it."""

    commission = models.OneToOneField(Commission, models.PROTECT, related_name="retest")
    earlier = models.OneToOneField(Commission, models.PROTECT, related_name="next_round")
    # The earlier round's report and build, as they stood when the retest was asked for.
    report = models.CharField(max_length=60)
    build = models.CharField(max_length=100)
    # The ids of the case versions that failed there.
    failed = models.JSONField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "retest"
    SEALED = ("commission_id", "earlier_id", "report", "build", "failed", "actor_id")
