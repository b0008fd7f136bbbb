"""Lines that are made a column at a time are those of each record's own digest."""

import pytest
import rfc8785
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from audit import sealed_lines
from audit.models import ClosedBatch
from common import canonical

pytestmark = [pytest.mark.django_db, pytest.mark.servers]
WORDS = st.text(
    st.characters(codec="utf-8", min_codepoint=1)
    | st.sampled_from('\n\r\x1f\x7f"\uff21\U00020000'),
    max_size=5,
)
VALUES = st.recursive(
    WORDS | st.integers(-(2**53) + 1, 2**53 - 1) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("large", [2, 2**20])
@settings(
    max_examples=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(rows=st.lists(st.tuples(WORDS, st.dictionaries(WORDS, VALUES)), min_size=1, max_size=3))
def test_a_line_is_the_canonical_form_whole_or_in_parts(monkeypatch, large, rows):
    monkeypatch.setattr(sealed_lines, "_LARGE", large)
    with transaction.atomic():
        made = [ClosedBatch.objects.create(build=b, contents=c, checksums={}) for b, c in rows]
        [(ids, lines)] = sealed_lines.read(ClosedBatch.objects.all())
        assert dict(zip(ids, lines, strict=True)) == {
            str(row.id): rfc8785.dumps(canonical.plain(row.sealed())) + b"\n" for row in made
        }
        assert sealed_lines.digest(made[0]) == made[0].record_digest()
        transaction.set_rollback(True)


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(chain=WORDS, rows=st.lists(st.tuples(WORDS, VALUES), min_size=1, max_size=3))
def test_a_new_rows_line_is_its_canonical_form(chain, rows):
    template, (builds, contents) = ClosedBatch(chain=chain), zip(*rows, strict=True)
    lines = sealed_lines.of_columns(template, {"build": builds, "contents": contents})
    shared = canonical.plain(template.sealed())
    assert lines == [rfc8785.dumps(shared | {"build": b, "contents": c}) + b"\n" for b, c in rows]
