"""The sentence-transformers model behind α: loaded once, on first use."""

import math
import os
from pathlib import Path
from typing import Any

import numpy as np

from common import low_priority
from common.errors import Refusal
from common.errors import gettext as _

_DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The model reads about 215 Chinese characters and silently drops the rest.
_PIECE_CHARACTERS = 160
_HUB_SECONDS = 10

_models: dict[str, Any] = {}


class ModelUnavailable(Refusal):
    """α cannot be proposed, so it waits for a person."""


class _NoWeightsError(Exception):
    """Names the cause. The model's process cannot word it in the reader's language."""


def model_name() -> str:
    return os.environ.get("GRADELAB_ALPHA_MODEL") or _DEFAULT_MODEL


def cosine(first: str, second: str) -> float:
    """How alike two texts are in meaning, each taken whole as the mean of its pieces."""
    name = model_name()
    try:
        return low_priority.child.call(_cosine, name, first, second)
    except ImportError as error:
        raise ModelUnavailable(
            _(
                "α cannot be proposed because sentence-transformers is not installed. "
                "Install gradelab[alpha], or let a person decide α."
            )
        ) from error
    except _NoWeightsError as error:
        raise ModelUnavailable(
            _(
                "α cannot be proposed because the weights of “%(model)s” could not be loaded "
                "(%(error)s). Connect to the internet once, set GRADELAB_ALPHA_MODEL to a folder "
                "that holds the model, or let a person decide α."
            )
            % {"model": name, "error": error}
        ) from error


def _cosine(name: str, first: str, second: str) -> float:
    """Never in two threads at once: they cannot share the tokenizer."""
    if name not in _models:
        _models[name] = _load(name)
    one, other = _embed(_models[name], first), _embed(_models[name], second)
    return float(np.clip(one @ other, -1, 1))


def _embed(model: Any, text: str) -> np.ndarray:
    # A piece of English holds three times the characters in the same number of tokens.
    weights = np.cumsum([1 if character.isascii() else 3 for character in text])
    count = math.ceil(weights[-1] / (3 * _PIECE_CHARACTERS))
    ends = np.searchsorted(weights, np.linspace(0, weights[-1], count + 1), side="right")
    pieces = [text[ends[index] : ends[index + 1]] for index in range(count)]
    mean = model.encode(pieces, normalize_embeddings=True, show_progress_bar=False).mean(axis=0)
    return mean / np.linalg.norm(mean)


def _load(name: str) -> Any:
    from huggingface_hub import get_session, hf_hub_url
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    # The hub client, tokenizers and safetensors raise errors with no common base.
    try:
        try:
            return SentenceTransformer(name, local_files_only=True)
        except Exception:
            if Path(name).is_absolute() or Path(name).exists():
                raise
            # With no way to the hub, its client would try each file again and again for minutes.
            get_session().head(hf_hub_url(name, "config.json"), timeout=_HUB_SECONDS)
            return SentenceTransformer(name)
    except Exception as error:
        raise _NoWeightsError(type(error).__name__) from error
