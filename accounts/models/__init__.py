from accounts.models.authenticators import Authenticator
from accounts.models.health import HealthCheck
from accounts.models.keys import SigningKey
from accounts.models.lab import Counter, Lab
from accounts.models.people import Invitation, Organisation, Reset, Role, User
from accounts.models.tokens import KeyedRequest, Token
from accounts.models.work_queue import WorkQueueItem
