from django.db import models


class SentForm(models.Model):
    """One sending of a form. Of two requests that race, only one can make the row."""

    digest = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)
    is_answered = models.BooleanField(default=False)
    # Encrypted, since an answer may hold a session's cookie or a new token. See `middleware.py`.
    answer = models.TextField(null=True)  # noqa: DJ001

    class Meta:
        indexes = [
            models.Index(
                fields=["sent_at"], condition=models.Q(answer__isnull=False), name="kept_answers"
            )
        ]
