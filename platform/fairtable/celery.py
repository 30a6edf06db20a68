from celery import Celery

from fairtable import schedule

app = Celery("fairtable")
app.config_from_object("django.conf:settings", namespace="CELERY")

run_scheduled = app.task(name="fairtable.scheduled")(schedule.run)

app.conf.beat_schedule = {
    # A run that no worker took in time is dropped: the next one does its work.
    name: {
        "task": "fairtable.scheduled",
        "args": [name],
        "schedule": seconds,
        "options": {"expires": 5 * seconds},
    }
    for name, (seconds, _jobs) in schedule.JOBS.items()
}
