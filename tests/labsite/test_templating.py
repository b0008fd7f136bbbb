import weakref

from django.template.loader import render_to_string

from common.memory import gc_paused


class Data:
    pass


def test_a_pages_data_is_freed_without_the_cycle_collector(rf):
    with gc_paused():
        data = Data()
        alive = weakref.ref(data)
        render_to_string("parts/table.html", {"header": ["<b>"], "data": data}, rf.get("/"))
        del data
        assert alive() is None


def test_text_is_escaped():
    assert "&lt;b&gt;" in render_to_string("parts/table.html", {"header": ["<b>"]})
