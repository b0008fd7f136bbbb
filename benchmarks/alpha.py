"""What α proposes for real and spoiled outputs: python benchmarks/alpha.py DATA_FOLDER."""

import json
import time
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path

import click
from tabulate import tabulate

from methods.levels.alpha.proposal import propose

THRESHOLD = Decimal("0.60")
Probes = dict[tuple[str, str], list[tuple[str, str]]]


def read(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def probes(folder: Path) -> Probes:
    found: Probes = defaultdict(list)
    for probe in read(folder / "alpha_probes.jsonl"):
        found["translation", probe["kind"]].append((probe["source"], probe["output"]))
    segments = read(folder / "vcsum_meeting_summaries.jsonl")
    for index, segment in enumerate(segments):
        # Half the file away, so that it comes from another meeting.
        other = segments[index - len(segments) // 2]
        found["summary", "true"].append((segment["source"], segment["reference"]))
        found["summary", "mismatch"].append((segment["source"], other["reference"]))
    return found


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--translations", default=60, help="Probes of each kind.")
@click.option("--summaries", default=20, help="Probes of each kind.")
def main(folder: Path, translations: int, summaries: int) -> None:
    propose("translation", "Load the model.", "加载模型。", THRESHOLD)
    rows = []
    for (task, kind), pairs in sorted(probes(folder).items()):
        wanted = summaries if task == "summary" else translations
        chosen = pairs[:: max(1, len(pairs) // wanted)][:wanted]
        started = time.perf_counter()
        proposals = [propose(task, source, output, THRESHOLD) for source, output in chosen]
        each = round((time.perf_counter() - started) / len(chosen) * 1000)
        alphas = Counter(proposal.alpha for proposal in proposals)
        reasons = Counter(reason for proposal in proposals for reason in proposal.reasons)
        why = ", ".join(f"{reason} {count}" for reason, count in reasons.most_common())
        rows.append([task, kind, len(chosen), alphas[1], alphas[None], alphas[0], each, why])
    click.echo(tabulate(rows, ["task", "kind", "n", "α=1", "person", "α=0", "ms", "reasons"]))


if __name__ == "__main__":
    main()
