from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from fairtable.foundation.refused import Refused
from fairtable.moderation.actions import deciding, sanctioning
from fairtable.moderation.models import Case, Exhibit, Sanction
from fairtable.talk.chat import actions as chat
from tests.moderation.desk import case_about
from tests.support.jobs import run_jobs
from tests.support.results import scores


def at_once(*jobs):
    """The codes of the refusals."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            job()
        except Refused as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return [code for code in pool.map(run, jobs) if code]


def test_whatever_happens_twice_at_once_happens_once(
    transactional_db, north, east, south, judge, deputy, owner
):
    chat.post_line(east, None, "you idiot")
    reports = [lambda by=by: case_about(east, by) for by in (north, north, south)]
    assert at_once(run_jobs, run_jobs, *reports) == []
    assert (Case.objects.get().weight, Exhibit.objects.count()) == (2, 3)

    penalty, cases = deciding.Decision("insult", points=10), [Case.objects.get() for _ in "12"]
    assert at_once(
        lambda: deciding.sanction(judge, cases[0], penalty),
        lambda: deciding.sanction(deputy, cases[1], penalty),
    ) == ["decided"]
    assert scores([east]) == [65]

    assert at_once(*[lambda: sanctioning.appeal(Sanction.objects.get(), "No.")] * 2) == ["appealed"]
    hear = [lambda: sanctioning.hear(owner, Sanction.objects.get().appeals.get(), granted=True)]
    assert at_once(*hear * 2) == ["decided"]
    assert scores([east]) == [75]
