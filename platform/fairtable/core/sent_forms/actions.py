import time
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from fairtable.core.sent_forms.models import SentForm
from fairtable.core.sent_forms.sending import Sending

ANSWER_KEPT = timedelta(minutes=10)
LONGEST_WAIT = timedelta(seconds=30)
POLL_SECONDS = 0.05


def claim(sending: Sending) -> SentForm | None:
    """None if the caller is to act on the form. Otherwise the earlier sending, once it has ended.

    The row is not yet answered if its process died, or took longer than anyone would wait.
    """
    give_up_at = time.monotonic() + LONGEST_WAIT.total_seconds()
    while True:
        earlier = SentForm.objects.filter(pk=sending.digest).first()
        if earlier is None:
            if _was_first(sending):
                return None
        elif (
            earlier.is_answered
            or earlier.sent_at + LONGEST_WAIT < timezone.now()
            or time.monotonic() > give_up_at
        ):
            return earlier
        else:
            time.sleep(POLL_SECONDS)


def release(sending: Sending) -> None:
    """The form did nothing, so it may be sent again."""
    SentForm.objects.filter(pk=sending.digest).delete()


@transaction.atomic
def record_answer(sending: Sending, answer: str, remembered_for: timedelta) -> None:
    now = timezone.now()
    SentForm.objects.filter(pk=sending.digest).update(
        is_answered=True, answer=answer, expires_at=now + remembered_for
    )
    SentForm.objects.filter(expires_at__lt=now).delete()
    SentForm.objects.filter(answer__isnull=False, sent_at__lt=now - ANSWER_KEPT).update(answer=None)


def _was_first(sending: Sending) -> bool:
    now = timezone.now()
    try:
        with transaction.atomic():
            SentForm.objects.create(pk=sending.digest, sent_at=now, expires_at=now + ANSWER_KEPT)
    except IntegrityError:
        return False
    return True
