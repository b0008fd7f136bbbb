"""ROUGE-L on 300-word texts beside rouge-score: python benchmarks/text_metrics.py DATA_FOLDER."""

import json
import time
from collections.abc import Callable
from pathlib import Path

import click
import rjieba
from rouge_score.rouge_scorer import RougeScorer

from common import text_metrics

WORDS = 300
ROUNDS = 5
Pairs = list[tuple[str, str]]


class OurWords:
    """rouge-score's own tokenizer drops Chinese, so it is given ours."""

    def tokenize(self, passage: str) -> list[str]:
        return text_metrics.rouge_tokens(passage, "word")


def passages(sentences: list[str]) -> str:
    """The first 300 words, with their punctuation."""
    kept, words = [], 0
    for token in rjieba.cut("".join(sentences)):
        kept.append(token)
        words += any(map(str.isalnum, token))
        if words == WORDS:
            return "".join(kept)
    return ""


def read_pairs(folder: Path) -> Pairs:
    lines = (folder / "wmt22_enzh_HuaweiTSC.jsonl").read_bytes().splitlines()
    rows = [json.loads(line) for line in lines]
    blocks = [rows[start : start + 40] for start in range(0, len(rows), 40)]
    pairs = [
        (passages([r["output"] for r in block]), passages([r["reference"] for r in block]))
        for block in blocks
    ]
    return [pair for pair in pairs if all(pair)]


def timed(score: Callable[[str, str], float], pairs: Pairs) -> tuple[float, list[float]]:
    started = time.process_time()
    scores = [score(output, reference) for output, reference in pairs]
    return (time.process_time() - started) / len(pairs) * 1000, scores


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    pairs, peer = read_pairs(folder), RougeScorer(["rougeL"], tokenizer=OurWords())
    ours, our_scores = min(
        timed(lambda o, r: float(text_metrics.score("summary", "word-f1", o, [r])), pairs)
        for _round in range(ROUNDS)
    )
    theirs, their_scores = min(
        timed(lambda o, r: peer.score(r, o)["rougeL"].fmeasure, pairs) for _round in range(ROUNDS)
    )
    difference = max(abs(a - b) for a, b in zip(our_scores, their_scores, strict=True))
    click.echo(f"{len(pairs)} pairs of {WORDS} words, best of {ROUNDS} rounds, processor time")
    click.echo(f"GradeLab     {ours:7.3f} ms a pair\nrouge-score  {theirs:7.3f} ms a pair")
    click.echo(f"{theirs / ours:.0f} times as fast; scores differ by at most {difference:.1e}")


if __name__ == "__main__":
    main()
