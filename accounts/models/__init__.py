from accounts.models.authenticators import Authenticator
from accounts.models.errands import Errand
from accounts.models.health import HealthCheck
from accounts.models.keys import SigningKey
from accounts.models.lab import Counter, Lab
from accounts.models.mail import Letter, Notice
from accounts.models.people import Invitation, Organisation, Reset, Role, User
from accounts.models.records import Chain, Entry, FileRecord, Record, Scoped
from accounts.models.tokens import KeyedRequest, Token

__all__ = [
    "Authenticator",
    "Chain",
    "Counter",
    "Entry",
    "Errand",
    "FileRecord",
    "HealthCheck",
    "Invitation",
    "KeyedRequest",
    "Lab",
    "Letter",
    "Notice",
    "Organisation",
    "Record",
    "Reset",
    "Role",
    "Scoped",
    "SigningKey",
    "Token",
    "User",
]
