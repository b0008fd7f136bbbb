import hashlib

import pytest
import rfc8785
from hypothesis import example, given, settings
from hypothesis import strategies as st

from common import canonical

values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=8,
)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(values)
@example({"\U0001f600": 1, "\uff01": 2})
@example(["".join(map(chr, range(0xA1))), "\u2028"])
def test_a_digest_is_over_exactly_the_text_of_rfc_8785(body):
    text = rfc8785.dumps({"format": 1, "kind": "any", "body": body})
    assert canonical.digest("any", body) == hashlib.sha256(text).hexdigest()


@pytest.mark.parametrize("body", [2**53, [-(2**53)], "\ud800"])
def test_what_rfc_8785_cannot_write_has_no_digest(body):
    with pytest.raises((rfc8785.CanonicalizationError, UnicodeEncodeError)):
        canonical.digest("any", body)
