from evaluations.models.case_sets import CaseSet, SetImport, SetVersion
from evaluations.models.cases import Case, CaseVersion, PackVersion, Proposal, Release
from evaluations.models.comments import Comment, CommentClosure
from evaluations.models.commissions import (
    Attachment,
    Commission,
    ContractReview,
    PhotoWithdrawal,
    Retest,
    Sample,
    SamplePhoto,
)
from evaluations.models.packs import PackRevision, PublishedPack, standard_named
from evaluations.models.plans import Draft, Plan, PlanItem, Waiver
from evaluations.models.self_service import Allowance
from evaluations.models.verifications import MethodVerification, VerificationDecision
from evaluations.models.voices import Clip, ClipCheck, Speaker, WakeWord
