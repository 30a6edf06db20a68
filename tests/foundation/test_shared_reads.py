import asyncio

import pytest

from fairtable.foundation.concurrency.database_threads import SharedRead
from tests.support.loops import run


def test_those_who_ask_together_share_a_read_and_a_failed_one_leaves_nobody_waiting():
    reads = []

    def read(keys):
        reads.append(set(keys))
        if "broken" in keys:
            raise ConnectionError
        return {key: key.upper() for key in keys if key != "absent"}

    async def ask():
        shared = SharedRead(read)
        assert await asyncio.gather(*map(shared.get, ["a", "a", "absent"])) == ["A", "A", None]
        with pytest.raises(ConnectionError):
            await shared.get("broken")
        assert await shared.get("a") == "A"

    run(ask())
    assert reads == [{"a", "absent"}, {"broken"}, {"a"}]
