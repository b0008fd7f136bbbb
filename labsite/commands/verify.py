"""`gradelab verify`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from common.errors import Refusal
from common.memory import gc_paused
from labsite.commands import files, hooks

if TYPE_CHECKING:
    from cryptography.x509 import Certificate

    from reports.verification.findings import Findings

_MOST_CHANGES = 40


@click.command()
@files.file_argument
@click.option(
    "--trust",
    "certificates",
    multiple=True,
    metavar="CERT",
    type=click.Path(readable=False, path_type=Path),
    help="A lab's certificate (PEM or DER) that you got from the lab itself. May be repeated.",
)
@click.option(
    "--trust-tsa",
    "authorities",
    multiple=True,
    metavar="CERT",
    type=click.Path(readable=False, path_type=Path),
    help="A time-stamp authority's certificate, or its issuer's. May be repeated.",
)
@files.json_option
def verify(
    file: Path, certificates: Sequence[Path], authorities: Sequence[Path], as_json: bool
) -> None:
    """Check an evidence bundle, or an issued report or certificate, offline.

    Exits 0 if FILE holds and 1 if not. Anyone can sign a file, so give --trust: then another
    signer's file does not hold. With --trust-tsa, nor does one without that authority's stamp.
    """
    try:
        known = [certificate for path in certificates for certificate in _certificates(path)]
        roots = [certificate for path in authorities for certificate in _certificates(path)]
        findings = _check(file, known, roots)
    except OSError as error:
        name = click.format_filename(error.filename or file)
        raise Refusal(f"{name} cannot be read: {error.strerror}.") from error
    if known and findings.ok and not findings.trusted:
        findings.problem("It was signed with a key other than those given with --trust.")
    if roots and findings.ok and not (findings.timestamp and findings.timestamp.trusted):
        findings.problem("It was not stamped by an authority given with --trust-tsa.")
    result = _result(findings)
    if as_json:
        files.echo_json(result)
    else:
        _echo(result, (findings.manifest or {}).get("grader", ""))
    if not findings.ok:
        raise SystemExit(1)


def _certificates(path: Path) -> list["Certificate"]:
    from common import signatures

    with path.open("rb") as stream:
        content = stream.read(signatures.MAX_CERTIFICATE_BYTES)
    try:
        return signatures.read_certificates(content)
    except Refusal as error:
        raise Refusal(f"{click.format_filename(path)} is not a PEM or DER certificate.") from error


@gc_paused()
def _check(
    file: Path, known: Sequence["Certificate"], roots: Sequence["Certificate"]
) -> "Findings":
    from reports.verification.bundles import check_bundle
    from reports.verification.pdfs import MAX_PDF_BYTES, check_pdf

    with file.open("rb") as stream:
        start = stream.read(1024)
        if b"%PDF-" not in start or start.startswith(b"PK"):
            return check_bundle(file, known, roots)
        findings = check_pdf(start + stream.read(MAX_PDF_BYTES), known, roots)
    if not findings.recognised:
        raise Refusal(findings.problems[0])
    return findings


def _result(findings: "Findings") -> dict[str, Any]:
    from common import canonical, signatures
    from reports.verification import stamps

    manifest, signer, stamp = findings.manifest, findings.signer, findings.timestamp
    result: dict[str, Any] = {
        "ok": findings.ok,
        "trusted": findings.trusted,
        **dict.fromkeys(("standard", "grade", "report", "certificate", "subject", "manifest")),
        "revision": None,
        "signer": signer
        and {
            "name": signer.subject.rfc4514_string(),
            "fingerprint": signatures.fingerprint(signer),
            "self_signed": signer.issuer == signer.subject,
        },
        "timestamp": stamp
        and {
            "time": canonical.plain(stamp.time),
            "authority": stamp.authority.subject.rfc4514_string(),
            "fingerprint": signatures.fingerprint(stamp.authority),
            "trusted": stamp.trusted,
        },
        "edition": findings.edition or None,
        "problems": findings.problems,
        "conditions": {"checked": findings.let_stand is not None, "let_stand": findings.let_stand},
        "left_out": findings.left_out,
        "rescored": findings.rescored,
        "attested": findings.attested,
        "drift": findings.drift,
        "notes": [*findings.notes, *stamps.notes(findings), *_notes(findings)],
    }
    if manifest:
        grade = findings.regraded or manifest["grade"]
        result |= {
            "standard": manifest["subject"]["standard"],
            "grade": {**grade, "recomputed": findings.regraded is not None},
            "report": manifest["report"]["number"],
            "certificate": manifest["certificate"],
            "subject": manifest["subject"],
            "revision": (claimed := manifest.get("revision"))
            and claimed | (findings.revision or {}) | {"recomputed": bool(findings.revision)},
            "manifest": canonical.digest("manifest", manifest),
        }
    return result


def _notes(findings: "Findings") -> Iterator[str]:
    if not (manifest := findings.manifest):
        return
    if findings.ok and not findings.trusted:
        yield (
            "The file is intact, but its key is unknown: anyone could have signed it. "
            "Get the lab's certificate from the lab, and give it with --trust."
        )
    if findings.ok and findings.regraded is None:
        yield "A PDF only states its grade. Verify the evidence bundle to recompute it."
    elif findings.ok and findings.let_stand is None:
        yield (
            "Conditions were not checked: this bundle is from a release that left calibrations "
            "and findings on the room out."
        )
    if findings.ok:
        yield (
            "Only the PDF signatures were checked: the printed words are as the signer left them, "
            "but were not compared with the manifest. Compare them with the lines above."
        )
    if findings.ok and (out := findings.left_out) and any(out.values()):
        yield (
            f"Left out, as the grade does not rest on them: other builds ({len(out['builds'])}), "
            f"their batches ({out['batches']}, with {out['attempts']:,} attempts), "
            f"and earlier plans ({out['plans']})."
        )
    if manifest["lab"]["demo"]:
        yield "Demo data: no real product was tested."
    if manifest["subject"]["simulated"]:
        yield "Simulated device."
    if findings.ok and manifest["certificate"]:
        yield "A suspension, withdrawal or amendment shows only on the certificate's public page."


def _echo(result: dict[str, Any], grader: str) -> None:
    rows: list[list[object]] = [[key, "yes" if result[key] else "no"] for key in ("ok", "trusted")]
    rows.append(["standard", result["standard"]])
    if revision := result["revision"]:
        rows.append(["revision", f"the lab's {revision['number']} ({revision['name']})"])
    if grade := result["grade"]:
        subject, certificate = result["subject"], result["certificate"]
        outcome = hooks.of_method(grader.rpartition("-")[0]).outcome(grade)
        how = "recomputed" if grade["recomputed"] else "as signed"
        rows += [
            ["grade", f"{outcome} ({how})"],
            ["product", f"{subject['product']}, {subject['model']}"],
            ["build", subject["build"]],
            ["report", result["report"]],
            ["certificate", certificate and f"{certificate['number']} to {certificate['expires']}"],
            ["manifest", result["manifest"]],
            ["signer", result["signer"]["name"]],
            ["fingerprint", result["signer"]["fingerprint"]],
        ]
        if stamp := result["timestamp"]:
            trust = "trusted" if stamp["trusted"] else "named only"
            rows.append(["timestamp", f"{stamp['time'][:19]}Z by {stamp['authority']} ({trust})"])
        if grade["recomputed"]:
            counts = f"{result['rescored']} recomputed, {len(result['attested'])} attested"
            rows.append(["text scores", counts])
            room = result["conditions"]
            stood = f"; attempts that a reviewer let stand: {room['let_stand']}"
            checked = f"checked{stood if room['let_stand'] else ''}"
            rows.append(["conditions", checked if room["checked"] else "not checked"])
        figures = grade.get("figures", {}).items()
        rows += [[name, value] for name, value in figures if not isinstance(value, dict | list)]
    else:
        rows.append(["grade", None])
    files.echo_table([*rows, ["problems", len(result["problems"]) or "none"]])
    files.echo_notes(f"Problem: {problem}" for problem in result["problems"])
    if revision:
        files.echo_notes(_changes(revision))
    files.echo_notes(f"Drift: {drift}" for drift in result["drift"])
    if cases := sorted({score["case"] for score in result["attested"]}):
        listed = ", ".join(cases[:40]) + (f" and {len(cases) - 40} more" if cases[40:] else "")
        files.echo_notes([f"Withheld, so their scores are taken as attested: {listed}"])
    files.echo_notes(result["notes"])


def _changes(revision: dict[str, Any]) -> Iterator[str]:
    if revision["recomputed"]:
        lines = [
            f"{each['place']}: {_brief(each['before'])} → {_brief(each['after'])}"
            for each in revision["changes"]
        ]
    else:
        lines = [f"{place} (as signed)" for place in revision["places"]]
    yield from (f"Revised: {line}" for line in lines[:_MOST_CHANGES])
    if rest := lines[_MOST_CHANGES:]:
        yield f"Revised: {len(rest)} more, which --json lists."


def _brief(value: Any) -> str:
    text = "none" if value is None else str(value)
    return text if len(text) <= 60 else f"{text[:59]}…"
