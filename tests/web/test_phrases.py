import copy
import pickle

from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import Refusal, joined
from common.errors import gettext as _
from web.languages import for_reader, in_both


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text() | st.just("%s\n\u2063%(x)d"), st.sampled_from(["en", "zh-hans"]))
def test_a_stored_note_reads_as_if_it_were_written_in_the_readers_language(quoted, writer):
    def note():
        error = Refusal(_("The phone showed “%s”.") % quoted)
        return joined(_("Step %(number)d: %(found)s") % {"number": 2, "found": error}, "", "ok")

    with translation.override(writer):
        stored = in_both(note())
    for language in ("en", "zh-hans"):
        with translation.override(language):
            assert for_reader(stored) == note().replace("\n\u2063", "\n")


def test_a_copy_of_a_phrase_is_a_plain_text():
    phrase = _("The phone showed “%s”.") % "x"
    for copied in (copy.deepcopy(phrase), pickle.loads(pickle.dumps(phrase))):
        assert (type(copied), copied) == (str, phrase)
