from django.db import models

from accounts.models.people import User
from audit import encryption


class Authenticator(models.Model):
    """A person's TOTP app. Its secrets are bound to them, so a copy serves nobody else."""

    person = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    # The key, in hex, encrypted.
    secret = models.TextField()
    # Keyed digests of those not yet used.
    recovery_codes = models.JSONField(default=list)
    # The time step of the last code taken, and how many steps the phone's clock is ahead.
    last_step = models.BigIntegerField(default=-1)
    drift = models.SmallIntegerField(default=0)

    @property
    def key(self) -> str:
        return encryption.decrypt(f"authenticator {self.person_id}", self.secret)

    @key.setter
    def key(self, key: str) -> None:
        self.secret = encryption.encrypt(f"authenticator {self.person_id}", key)

    def digest_of(self, recovery_code: str) -> str:
        return encryption.keyed_digest(f"recovery code {self.person_id}", recovery_code)
