from accounts.models.authenticators import Authenticator
from accounts.models.errands import Errand
from accounts.models.health import HealthCheck
from accounts.models.keys import SigningKey
from accounts.models.lab import Counter, Lab
from accounts.models.mail import Letter, WorkQueueItem
from accounts.models.people import Invitation, Organisation, Reset, Role, User
from accounts.models.tokens import KeyedRequest, Token

__all__ = [
    "Authenticator",
    "Counter",
    "Errand",
    "HealthCheck",
    "Invitation",
    "KeyedRequest",
    "Lab",
    "Letter",
    "Organisation",
    "Reset",
    "Role",
    "SigningKey",
    "Token",
    "User",
    "WorkQueueItem",
]
