from django.db import models

from accounts import names
from accounts.models.secrets import digest_of


class RetiredName(models.Model):
    """Keeps a deleted member's name taken, without recording whose it was."""

    digest = models.CharField(max_length=64, primary_key=True)

    @staticmethod
    def digests_of(name: str) -> list[str]:
        return [
            digest_of(f"written {names.skeleton(name)}"),
            digest_of(f"folded {names.folded_skeleton(name)}"),
        ]
