"""Tokens and links. Of those that are shown once, only the digest is stored."""

from hashlib import sha256
from typing import TypeAlias

from django.db import models
from django.utils import timezone

from accounts import names
from accounts.models.member import Member


def digest_of(secret: str) -> str:
    """The secrets are long and random, so a fast hash is as safe as a slow one."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    """Lets a program act as a member."""

    MAX_LABEL_LENGTH = 60

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=MAX_LABEL_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class OneUseLink(models.Model):
    """Using a link deletes its row, so only one of two racing requests can."""

    class Purpose(models.TextChoices):
        OWNER = "owner"
        PASSWORD = "password"
        INVITATION = "invitation"
        WELCOME = "welcome"  # to an account that the owner has made ready

    purpose = models.CharField(max_length=10, choices=Purpose)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="links")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(db_index=True)
    mailed_to = models.EmailField(
        blank=True
    )  # whoever follows the link has shown that they read it


class ClubLink(models.Model):
    """Lets any number of people sign up. The owner can look it up again, so it is stored whole."""

    ONLY_ID = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ID)
    secret = models.CharField(max_length=40)


SignUpLink: TypeAlias = OneUseLink | ClubLink


class RetiredName(models.Model):
    """Keeps a deleted member's name taken, without recording whose it was."""

    digest = models.CharField(max_length=64, primary_key=True)

    @staticmethod
    def digests_of(name: str) -> list[str]:
        return [
            digest_of(f"written {names.skeleton(name)}"),
            digest_of(f"folded {names.folded_skeleton(name)}"),
        ]
