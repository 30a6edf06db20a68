from dataclasses import dataclass
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from fairtable.foundation.background import events, jobs, leases, running
from fairtable.foundation.background.models import Job, StoredEvent
from fairtable.wiring import event_handlers
from tests.support.jobs import run_jobs
from tests.support.races import race

pytestmark = pytest.mark.usefixtures("clock")


@dataclass(frozen=True)
class BellRung(events.Event):
    times: int


class Killed(BaseException):
    """Nothing after it runs, as when the process dies."""


def die():
    raise Killed


@pytest.fixture(autouse=True)
def _forget_declared_kinds():
    event_handlers.load()
    before = dict(jobs.KINDS)
    yield
    for name in jobs.KINDS.keys() - before.keys():
        del jobs.KINDS[name]


def test_an_event_of_a_transaction_that_rolled_back_never_happened():
    with transaction.atomic():
        events.record(BellRung(1))
        transaction.set_rollback(True)
    assert not StoredEvent.objects.exists()


def test_a_handler_that_keeps_failing_holds_up_no_other_and_is_counted(clock, caplog):
    heard = []

    def deaf(event):
        raise ValueError("no ears")

    def listen(event):
        heard.append(event)

    events.connect({BellRung: [deaf, listen]})
    events.record(BellRung(1), BellRung(2))
    run_jobs()
    assert heard == [BellRung(1), BellRung(2)]
    assert (jobs.failing_jobs().count(), jobs.failed_jobs().count()) == (2, 0)
    for seconds in jobs.USUAL_RETRY_SECONDS:
        clock.jump(seconds=seconds)
        run_jobs()
    failed = jobs.failed_jobs().values_list("name", "tries", "last_error")
    assert list(failed) == [("BellRung: deaf", 6, "ValueError: no ears")] * 2
    assert len(heard) == 2
    caplog.clear()


def killed_while_running(steps):
    work = jobs.job("work")(lambda: steps.pop(0)())
    work.enqueue(key="same")
    with pytest.raises(Killed):
        run_jobs()
    work.enqueue(key="same")  # as the sweep does each second


def test_the_job_of_a_process_that_died_is_taken_up_within_seconds(clock):
    killed_while_running(steps := [die, lambda: None])
    for _second in range(7):
        assert len(steps) == 1
        clock.jump(seconds=1)
        run_jobs()
    assert (steps, Job.objects.count()) == ([], 0)


def test_a_sites_only_process_takes_up_its_jobs_as_it_starts():
    killed_while_running(steps := [die, lambda: None])
    leases.end_all()
    run_jobs()
    assert (steps, Job.objects.count()) == ([], 0)


@pytest.mark.parametrize("seconds_between_renewals", [1, 60], ids=["steady", "through outages"])
def test_a_long_job_is_not_taken_from_its_process(clock, monkeypatch, seconds_between_renewals):
    runs = []

    @jobs.job("work")
    def work():
        runs.append(1)
        for _renewal in range(20 if len(runs) == 1 else 0):
            clock.jump(seconds=seconds_between_renewals)
            with monkeypatch.context() as another_process:
                another_process.setattr(leases, "_held_here", {})
                run_jobs()
            leases.renew()

    work.enqueue()
    run_jobs()
    assert (len(runs), Job.objects.count()) == (1, 0)


def test_a_job_that_kills_every_process_is_given_up():
    jobs.job("work", retry_seconds=[1])(die).enqueue()
    for _start in range(2):
        with pytest.raises(Killed):
            run_jobs()
        leases.end_all()
    run_jobs()
    assert "process ended" in jobs.failed_jobs().get().last_error


def test_a_key_joins_jobs_that_wait_and_a_request_during_the_run_is_not_lost():
    runs = []

    @jobs.job("work")
    def work():
        runs.append(1)
        if len(runs) == 1:
            work.enqueue(key="same")

    for _request in range(3):
        work.enqueue(key="same")
    run_jobs()
    assert (len(runs), Job.objects.count()) == (2, 0)


@pytest.mark.django_db(transaction=True)
def test_processes_that_look_together_run_each_job_once():
    runs = []
    events.connect({BellRung: [lambda event: runs.append(event.times)]})
    events.record(*map(BellRung, range(10)))
    race(*[lambda: (events.hand_out(), running.run_next(jobs.Queue.ORDINARY))] * 4)
    run_jobs()
    assert sorted(runs) == list(range(10))


def test_a_web_process_runs_jobs_itself_once_the_workers_are_late(clock, monkeypatch):
    asked, run_here = [], []
    monkeypatch.setattr(running, "run_in_a_thread", run_here.append)
    dispatcher = running.Dispatcher(lambda queue: asked.append(queue) or True)
    jobs.job("work")(print).enqueue(run_at=timezone.now() + timedelta(seconds=0.5))
    assert (dispatcher.look(), asked) == (timedelta(seconds=0.5), [])
    clock.jump(seconds=1)
    dispatcher.look()
    assert (asked, run_here) == (["ordinary"], [])
    clock.jump(seconds=3)
    dispatcher.look()
    assert (asked, run_here) == (["ordinary"], ["ordinary"])
