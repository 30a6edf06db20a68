from datetime import UTC, datetime

from celery import Celery

from fairtable.wiring import schedule

app = Celery("fairtable", include=["fairtable.mail"])
app.config_from_object("django.conf:settings", namespace="CELERY")
# Left to itself, Celery makes its tasks at their first use, which is not safe between threads.
app.finalize()

run_scheduled = app.task(name="fairtable.scheduled")(schedule.run)

app.conf.beat_schedule = {
    name: {
        "task": "fairtable.scheduled",
        "args": [name],
        "schedule": seconds,
        # Due at once, or a worker that restarts often would never reach the hourly jobs.
        "last_run_at": datetime(2000, 1, 1, tzinfo=UTC),
        # A run that no worker took in time is dropped: the next one does its work.
        "options": {"expires": 5 * seconds},
    }
    for name, (seconds, _jobs) in schedule.JOBS.items()
}
