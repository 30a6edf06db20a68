"""Pages do not queue behind password hashes, nor one address behind another's."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from accounts.backends import QueuedHasher
from fairtable.foundation.limits import concurrent_use
from fairtable.foundation.refused import Refused
from tests.hosting.shell import in_another_thread

CLUB = {"client": ["203.0.113.9", 1], "headers": []}


def test_a_page_is_served_while_its_whole_club_waits_for_hashes(monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(PBKDF2PasswordHasher, "encode", lambda *_: may_finish.wait(60))

    def hash_a_password():
        return QueuedHasher().encode("a password", "salt")

    async def story():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(30))

        async def served(work):
            async with concurrent_use.turn_to_be_served(CLUB):
                return await asyncio.to_thread(work)

        sign_ins = [asyncio.create_task(served(hash_a_password)) for _ in range(20)]
        try:
            page = await asyncio.wait_for(asyncio.create_task(served(lambda: "a page")), 30)
            waiting = sum(not task.done() for task in sign_ins)
        finally:
            may_finish.set()
        return page, waiting, await asyncio.gather(*sign_ins)

    assert in_another_thread(lambda: asyncio.run(story())) == ("a page", 20, [True] * 20)


def test_a_stored_hash_is_djangos_own():
    made = QueuedHasher().encode("a password", "salt", 10)
    assert made == PBKDF2PasswordHasher().encode("a password", "salt", 10)


def test_a_full_queue_refuses_and_then_has_room_again(monkeypatch):
    monkeypatch.setattr(concurrent_use, "MOST_WAITING", 1)
    queue = concurrent_use.SlowQueue("test", at_once=1)
    for _ in range(2):
        with queue.turn(), pytest.raises(Refused, match="Too many people"), queue.turn():
            pass
