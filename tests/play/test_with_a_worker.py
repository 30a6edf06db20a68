import subprocess
import sys

import pytest

from fairtable.tables.models import Seat
from tests.support.services import eventually
from tests.support.site import ROOT


@pytest.mark.slow
def test_a_worker_expels_an_absent_player_with_no_browser_open(
    redis_server, start_site, start_worker, new_game
):
    start_site(REDIS_URL=redis_server.url)
    game = new_game(2, speed="fast")
    game.age(7 * 60)
    assert game.table.state == "playing"
    start_worker(REDIS_URL=redis_server.url)

    def expelled():
        game.age(60)  # a busy machine can count as an outage, which shelters a player for a minute
        return Seat.objects.filter(table=game.id, number=0, departure="expelled").exists()

    eventually(expelled)
    assert game.view()["result"]["ranks"] == [2, 1]


def test_tasks_are_made_on_import_so_that_no_two_threads_race_to_make_them():
    in_a_new_process = (
        "import django; django.setup();"
        "from fairtable.wiring import celery;"
        "print(type(celery.run_jobs).__name__)"
    )
    answer = subprocess.check_output([sys.executable, "-c", in_a_new_process], cwd=ROOT, text=True)
    # One that is still to be made is a PromiseProxy.
    assert answer.split() == ["run_jobs"]
