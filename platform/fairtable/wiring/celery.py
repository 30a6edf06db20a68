"""Celery's one task. It only tells a worker to look in the database, which holds the work."""

from celery import Celery
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from fairtable.foundation import redis_health
from fairtable.foundation.background.jobs import Queue
from fairtable.foundation.background.running import run_queue
from fairtable.wiring import event_handlers

JOBS_MESSAGE_EXPIRES_SECONDS = 5

event_handlers.load()

app = Celery("fairtable")
app.config_from_object("django.conf:settings", namespace="CELERY")
# Left to itself, Celery makes its tasks at their first use, which is not safe between threads.
app.finalize()


@app.task(name="fairtable.jobs")
def run_jobs(queue: str) -> None:
    run_queue(Queue(queue))


def ask_workers(queue: Queue) -> bool:
    if redis_health.is_down():
        return False
    try:
        run_jobs.apply_async([queue.value], expires=JOBS_MESSAGE_EXPIRES_SECONDS, retry=False)
    except (BrokerError, RedisError) as error:
        redis_health.note_failure(error)
        return False
    return True
