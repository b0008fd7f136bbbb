import unicodedata
from types import SimpleNamespace

import pytest
import rjieba
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from common import text_metrics
from common.errors import Refusal

PIECES = [
    *"天气很好，。！… 5５%",
    "今天",
    "北京大学",
    "手机",
    "A股",
    "iPhone",
    "OK",
    "3.5",
    "\u200b",
]
outputs = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
references = st.lists(outputs.map("会议{}".format), min_size=1, max_size=3)
quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def clean(passage):
    kept = "".join(c for c in passage if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", kept)


def words(passage):
    return [w.lower() for w in rjieba.cut(clean(passage)) if any(c.isalnum() for c in w)]


def rouge(output, reference):
    return text_metrics.score("summary", "word-f1", output, [reference])


@quick
@given(outputs, references)
def test_rouge_l_equals_rouge_score_on_the_same_tokens(output, references):
    ours = text_metrics.score_variants("summary", output, references)
    assert list(ours) == ["word-f1", "char-f1", "word-recall", "char-recall"]
    for unit, cut in {
        "word": words,
        "char": lambda t: text_metrics.rouge_tokens(t, "char"),
    }.items():
        oracle = RougeScorer(["rougeL"], tokenizer=SimpleNamespace(tokenize=cut))
        theirs = [oracle.score(reference, output)["rougeL"] for reference in references]
        assert abs(float(ours[f"{unit}-f1"]) - max(s.fmeasure for s in theirs)) < 1e-9
        assert abs(float(ours[f"{unit}-recall"]) - max(s.recall for s in theirs)) < 1e-9


@quick
@given(outputs, references)
def test_bleu_equals_sacrebleu_on_the_same_tokens(output, references):
    ours = text_metrics.score_variants("translation", output, references)
    cleaned = [clean(passage) for passage in (output, *references)]
    cut = [" ".join(rjieba.cut(passage)) for passage in cleaned]
    for variant, tokenizer, (first, *rest) in (("char", "zh", cleaned), ("word", "none", cut)):
        theirs = sacrebleu.sentence_bleu(first, rest, tokenize=tokenizer).score / 100
        assert abs(float(ours[variant]) - theirs) < 1e-9


@pytest.mark.parametrize("task", text_metrics.VARIANTS)
@pytest.mark.parametrize(
    ("output", "reference"),
    [
        ("今天天气很好", "今天天气很好"),
        ("你好,世界!", "你好，世界！"),
        ("售价１２３元", "售价123元"),
        ("谢谢", "谢谢"),
        ("\ufeff今\u200b天下雨", "今天下雨"),
    ],
)
def test_the_same_text_scores_exactly_one(task, output, reference):
    assert set(text_metrics.score_variants(task, output, [reference]).values()) == {1}


def test_a_shared_digit_is_not_a_match():
    assert rouge("股价下跌5%", "降雨持续5天") < 0.3


def test_punctuation_is_not_a_word_in_rouge_l():
    assert rouge("。", "今天天气很好。") == 0


def test_rouge_l_ignores_letter_case():
    assert rouge("打开 WIFI", "打开WiFi") == 1


def test_by_character_keeps_latin_words_and_numbers_whole():
    assert text_metrics.rouge_tokens("新iPhone，售价１２３元", "char") == [
        "新",
        "iphone",
        *"售价",
        "123",
        "元",
    ]


@pytest.mark.parametrize("task", text_metrics.VARIANTS)
def test_an_empty_output_scores_zero(task):
    assert set(text_metrics.score_variants(task, "", ["今天下雨"]).values()) == {0}


@pytest.mark.parametrize("task", text_metrics.VARIANTS)
@pytest.mark.parametrize("references", [[], [""], ["好", " \u200b"]])
def test_an_empty_reference_is_an_input_error(task, references):
    with pytest.raises(Refusal, match="reference"):
        text_metrics.score_variants(task, "好", references)


def test_handing_back_the_source_wins_on_recall_but_not_on_f1():
    scores = text_metrics.score_variants(
        "summary", "今天下雨。" + "大家讨论了别的事情。" * 9, ["今天下雨"]
    )
    assert scores["word-recall"] == 1
    assert scores["word-f1"] < 0.2


def test_n_counts_visible_characters_without_white_space():
    assert text_metrics.count_characters("\ufeff你好，\u3000a b\n……") == 7


def test_the_scorer_names_its_libraries():
    assert text_metrics.scorer()["sacrebleu"] == sacrebleu.__version__
