"""Pages take turns in the web server, and forms do not wait for them."""

import asyncio
import threading

import pytest
from django.http import HttpResponse

from common import text_metrics
from labsite import web_processes
from labsite.handler import Handler, Turns


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, 30))


def test_turns_go_in_the_order_of_arrival_and_to_few_at_once():
    turns, inside, seen = Turns(2, 60), set(), []

    async def page(number):
        async with turns.take():
            inside.add(number)
            seen.append((number, len(inside)))
            await asyncio.sleep(0)
            inside.remove(number)

    async def pages():
        await asyncio.gather(*map(page, range(9)))

    run(pages())
    assert [number for number, _count in seen] == list(range(9))
    assert max(count for _number, count in seen) == 2


def test_a_slow_page_lets_the_next_begin_and_gives_its_turn_back_once():
    turns = Turns(1, 0.01)

    async def pages():
        async with turns.take(), turns.take():
            pass
        await asyncio.sleep(0.02)

    run(pages())
    assert turns._free._value == 1


def test_a_page_that_fails_gives_its_turn_back():
    turns = Turns(1, 60)

    async def pages():
        with pytest.raises(ZeroDivisionError):
            async with turns.take():
                raise ZeroDivisionError
        async with turns.take():
            return "served"

    assert run(pages()) == "served"


def test_a_form_is_answered_while_pages_wait(rf):
    handler, answered = Handler(), []
    handler._turns = Turns(1, 60)

    def get_response(request):
        assert threading.current_thread() is not threading.main_thread()
        answered.append(request.method)
        return HttpResponse()

    async def requests():
        async with handler._turns.take():
            page = asyncio.create_task(handler.get_response_async(rf.get("/")))
            await asyncio.sleep(0)
            busy = await handler.get_response_async(rf.post("/"))
        await page
        # Only a busy process sends the browser to look for another.
        assert busy["Connection"] == "close"
        assert "Connection" not in await handler.get_response_async(rf.get("/"))

    handler.get_response = get_response
    run(requests())
    assert answered == ["POST", "GET", "GET"]


def test_preloading_needs_no_database_and_leaves_the_scorer_ready():
    text_metrics._sacrebleu.cache_clear()
    web_processes.preload()
    assert text_metrics._sacrebleu.cache_info().currsize == 2
