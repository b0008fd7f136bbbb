import pytest
from django import forms
from django.test.html import parse_html

from web.long_lists import Checkboxes, ChecklistField

CHOICES = [("a", "First"), ('"><b>', "<i>&"), (3, "Third")]


def form_of(data, widget=None):
    form = forms.Form(data)
    form.fields["cases"] = ChecklistField(choices=CHOICES, widget=widget)
    return form


def test_the_boxes_keep_what_was_ticked_and_their_texts_stay_text():
    form = form_of({"cases": ['"><b>', "3"]}, Checkboxes({"data-under": "chosen"}))
    box = '<div><label><input type="checkbox" name="cases" data-under="chosen" value='
    assert parse_html(str(form["cases"])) == parse_html(
        f'<div id="id_cases" class="long">{box}"a"> First</label></div>'
        f'{box}"&quot;&gt;&lt;b&gt;" checked> &lt;i&gt;&amp;</label></div>'
        f'{box}"3" checked> Third</label></div></div>'
    )
    assert "<b>" not in str(form["cases"])
    assert "<i>" not in str(form["cases"])


@pytest.mark.parametrize(
    ("ticked", "code"),
    [(["3", "a"], None), ([], "required"), (["a", "b", "3"], "invalid_choice")],
)
def test_only_what_is_offered_can_be_ticked(ticked, code):
    errors = form_of({"cases": ticked}).errors.as_data()
    assert [error.code for error in errors.get("cases", ())] == [code] * bool(code)
