"""ROUGE-L and BLEU of one generated text, under each convention that the standard allows."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from importlib.metadata import version
from typing import Any

from rapidfuzz.distance import LCSseq

from common.errors import Refusal
from common.errors import gettext as _

VARIANTS = {
    "summary": ("word-f1", "char-f1", "word-recall", "char-recall"),
    "translation": ("char", "word"),
}

# Raise it with any change that alters a score.
_VERSION = "1"
_DIGITS = Decimal("1e-12")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_WIDE_PUNCTUATION = {mark: unicodedata.normalize("NFKC", mark) for mark in "，：；！？（）％…"}
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_CHARACTER_TOKEN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")


def score_variants(task: str, output: str, references: Sequence[str]) -> dict[str, Decimal]:
    """The score from 0 to 1 under each of the task's `VARIANTS`."""
    return {variant: score(task, variant, output, references) for variant in VARIANTS[task]}


def score(task: str, variant: str, output: str, references: Sequence[str]) -> Decimal:
    """The score under one variant. An empty output scores 0; an empty reference is refused."""
    if variant not in VARIANTS[task]:
        raise ValueError(f"{task} has no variant {variant!r}")
    check_references(task, references)
    unit, _dash, measure = variant.partition("-")
    output, references = normalise(output), [normalise(text) for text in references]
    if task == "summary":
        value = _rouge_l(_words if unit == "word" else _characters, measure, output, references)
    else:
        value = _bleu(unit, output, references)
    return Decimal(min(value, 1)).quantize(_DIGITS) if value else Decimal(0)


def preload() -> None:
    """The first score takes a third of a second, for the dictionary and the libraries."""
    scorer()
    score_variants("translation", "你好", ["你好"])


def check_references(task: str, references: Sequence[str]) -> None:
    # A translation's reference may be punctuation alone, which BLEU counts and ROUGE-L drops.
    has_tokens = _LETTER_OR_DIGIT.search if task == "summary" else str.strip
    if not references or not all(has_tokens(_visible(text)) for text in references):
        raise Refusal(_("A reference has no words to compare with. Write the expected text."))


def count_characters(output: str) -> int:
    """N of formula A.1. Not after NFKC, which would count an ellipsis as three."""
    return len("".join(unicodedata.normalize("NFC", _visible(output)).split()))


def scorer() -> dict[str, str]:
    return {"name": "text-metrics", "version": _VERSION, **_libraries()}


def normalise(text: str) -> str:
    """NFKC, without format characters such as the BOM and zero-width spaces."""
    # With these out of the way most Chinese is already NFKC, which is far quicker to confirm.
    for wide, narrow in _WIDE_PUNCTUATION.items():
        text = text.replace(wide, narrow)
    return unicodedata.normalize("NFKC", _visible(text))


def rouge_tokens(text: str, unit: str) -> list[str]:
    """The tokens that ROUGE-L compares, by `word` or `char`."""
    return (_words if unit == "word" else _characters)(normalise(text))


@cache
def _libraries() -> dict[str, str]:
    """Each look-up reads the disk, and takes longer than a score."""
    return {name: version(name) for name in ("rjieba", "rapidfuzz", "sacrebleu")}


def _visible(text: str) -> str:
    if text.isprintable():
        return text
    for character in set(text):
        if unicodedata.category(character) in ("Cf", "Cs"):
            text = text.replace(character, "")
    return text


def _cut(text: str) -> list[str]:
    # Its dictionary takes 30 MB, which most processes never need.
    import rjieba

    return rjieba.cut(text)


def _words(text: str) -> list[str]:
    return [w.lower() for w in _cut(text) if w.isalnum() or _LETTER_OR_DIGIT.search(w)]


def _characters(text: str) -> list[str]:
    """Each Han character, and each run of other letters and digits, as in sacrebleu's `zh`."""
    return _CHARACTER_TOKEN.findall(text.lower())


def _rouge_l(
    cut: Callable[[str], list[str]], measure: str, output: str, references: Sequence[str]
) -> float:
    written, best = cut(output), 0.0
    for reference in map(cut, references):
        if common := LCSseq.similarity(written, reference):
            length = len(reference) if measure == "recall" else (len(reference) + len(written)) / 2
            best = max(best, common / length)
    return best


def _bleu(unit: str, output: str, references: Sequence[str]) -> float:
    if unit == "word":
        output, *references = (" ".join(_cut(text)) for text in (output, *references))
    metric = _sacrebleu("none" if unit == "word" else "zh")
    return metric.sentence_score(output, references).score / 100


@cache
def _sacrebleu(tokenizer: str) -> Any:
    from sacrebleu.metrics import BLEU

    return BLEU(tokenize=tokenizer, smooth_method="exp", effective_order=True)
