from uuid import uuid4

import pytest
from django.template import Context, Engine, engines
from django.urls import NoReverseMatch


@pytest.mark.parametrize("clause", ["5.2.1", "a&b'<中文>", 7])
def test_the_url_tag_writes_what_djangos_does(clause):
    text = (
        "{% url 'requirement' id clause %} {% url route %} {% url 'bench' id=id %}"
        "{% url 'requirement' id '' as none %}{{ none }}"
    )
    for _ in range(2):
        given = {"id": uuid4(), "clause": clause, "route": "home"}
        expected = Engine().from_string(text).render(Context(given))
        assert engines["django"].from_string(text).render(given) == expected


def test_a_link_without_its_id_is_an_error():
    with pytest.raises(NoReverseMatch):
        engines["django"].from_string("{% url 'bench' id %}").render({})
