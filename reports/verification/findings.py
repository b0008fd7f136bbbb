"""What a check found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from cryptography import x509

if TYPE_CHECKING:
    from common.timestamps import Stamp

MAX_PROBLEMS = 100


class Damage(Exception):
    """A problem after which the check cannot go on."""


@dataclass(kw_only=True)
class Findings:
    # The certificates that the caller trusts.
    known: Sequence[x509.Certificate] = ()
    # Those of time-stamp authorities, or of their issuers.
    authorities: Sequence[x509.Certificate] = ()
    problems: list[str] = field(default_factory=list)
    # The manifest's body and who signed it, once that signature holds.
    manifest: dict[str, Any] | None = None
    signer: x509.Certificate | None = None
    # False for a file that GradeLab never issued, or one past a limit.
    recognised: bool = True
    # A PDF's name in the manifest, such as `report-en`; a bundle's `client` or `assessor`.
    edition: str = ""
    # The file's own first: a bundle's is its manifest's, and a PDF's its signature's.
    stamps: list[Stamp] = field(default_factory=list)
    # The rest is found in bundles only.
    regraded: dict[str, Any] | None = None
    # The attempts that a reviewer let stand despite the room. None if that was not checked.
    let_stand: int | None = None
    # The lab's revision of the pack, with its changes as computed here.
    revision: dict[str, Any] | None = None
    # The `builds` and the numbers of `batches`, their `attempts` and `plans` that a bundle lacks.
    left_out: dict[str, Any] | None = None
    # The attempts that count for the build.
    counted: int = 0
    rescored: int = 0
    attested: list[dict[str, Any]] = field(default_factory=list)
    drift: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        """The file is as it was signed, by whomever."""
        return self.manifest is not None and not self.problems

    @property
    def trusted(self) -> bool:
        """By the very certificate: sharing its issuer would not make a stranger the lab."""
        return self.ok and self.signer in self.known

    @property
    def timestamp(self) -> Stamp | None:
        """Of a file that holds. It is trusted only if every stamp in the file is."""
        if not (self.ok and self.stamps):
            return None
        return replace(self.stamps[0], trusted=all(stamp.trusted for stamp in self.stamps))

    def problem(self, text: str) -> None:
        if len(self.problems) >= MAX_PROBLEMS:
            raise Damage(f"The check stopped after {MAX_PROBLEMS} problems.")
        self.problems.append(text)
