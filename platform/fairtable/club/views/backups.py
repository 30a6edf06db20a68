"""The owner's page of backups."""

import asyncio
import os
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from asgiref.sync import sync_to_async
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms.passwords import ProofForm
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.mail import gate
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.site_address import public_url
from fairtable.hosting.backup import encryption, stored
from fairtable.hosting.offsite import actions, state
from fairtable.hosting.offsite.bucket import DAYS_KEPT
from fairtable.hosting.offsite.forms import BucketForm, KeyField
from fairtable.hosting.offsite.jobs import ask_to_send_backup
from fairtable.hosting.offsite.models import BackupKey, Bucket

# Limit: Tries to download a backup | {DOWNLOADS}
DOWNLOADS = Rate(
    "backups",
    most=10,
    seconds=600,
    refusal=gettext_lazy("You can ask for a backup %(most)s times in %(period)s. Try again later."),
)
# Limit: Tests of a bucket | {BUCKET_TESTS}
BUCKET_TESTS = Rate(
    "bucket_tests",
    most=20,
    seconds=600,
    refusal=gettext_lazy("You can test a bucket %(most)s times in %(period)s. Try again later."),
)


class DownloadForm(ProofForm):
    """Asking for the key each time shows that the owner still has what opens the download."""

    key = KeyField(
        help_text=gettext_lazy("The download is locked with it, and opens with nothing else.")
    )


class KeyForm(forms.Form):
    key = KeyField()


class SaveBucketForm(ProofForm, BucketForm):
    """Whoever sets the bucket gets the backups, so it asks for the password."""


@open_to(Audience.OWNER)
@never_cache
def backups(request: MemberRequest) -> HttpResponseBase:
    """A backup holds the club's private life, so a download asks for the password each time."""
    form = DownloadForm(request.POST or None, request=request)
    if form.is_bound:
        DOWNLOADS.spend(request.user.pk)
    if form.is_valid():
        with refusal_shown_on(form):
            actions.confirm_key(form.cleaned_data["key"])
            backup = actions.download(request.user, request.POST.get("backup", ""))
            return _download(backup, form.cleaned_data["key"])
    bucket = Bucket.objects.first()
    context = {
        "form": form,
        "can_encrypt": encryption.is_available(),
        "kept": settings.BACKUPS_KEPT,
        "folder": stored.folder(),
        "backups": stored.backups(),
        "key": BackupKey.objects.first(),
        "bucket": bucket,
        "fault": bucket and state.fault_of(bucket),
        "days_kept": DAYS_KEPT,
    }
    return render(request, "club/backups.html", context)


@open_to(Audience.OWNER)
@never_cache
def new_key(request: MemberRequest) -> HttpResponse:
    if not encryption.is_available():
        return redirect("owner_backups")
    form = ProofForm(request.POST or None, request=request)
    if form.is_valid():
        # Shown in this answer only: a redirect would have to store it on the way.
        context = {"key": actions.make_key(request.user), "address": public_url()}
        return render(request, "club/backup_key/sheet.html", context)
    return render(
        request, "club/backup_key/new.html", {"form": form, "key": BackupKey.objects.first()}
    )


@open_to(Audience.OWNER)
@never_cache
def confirm_key(request: MemberRequest) -> HttpResponse:
    if not BackupKey.objects.exists():
        return redirect("owner_backups")
    form = KeyForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form, "key"):
            actions.confirm_key(form.cleaned_data["key"])
            messages.success(request, _("That is the right key. Keep it safe."))
            return redirect("owner_backups")
    return render(request, "club/backup_key/confirm.html", {"form": form})


@open_to(Audience.OWNER)
@never_cache
def set_bucket(request: MemberRequest) -> HttpResponse:
    if not BackupKey.objects.exists():
        return redirect("owner_new_backup_key")
    saved = Bucket.objects.values("endpoint", "name", "region", "key_id").first()
    form = SaveBucketForm(request.POST or None, request=request, initial=saved)
    if form.is_valid():
        with refusal_shown_on(form):
            BUCKET_TESTS.spend(request.user.pk)
            actions.save_bucket(request.user, form.bucket())
            messages.success(request, _("The bucket works, and is saved."))
            return redirect("owner_backups")
    return render(request, "club/bucket.html", {"form": form})


@open_to(Audience.OWNER)
@require_POST
def test_bucket(request: MemberRequest) -> HttpResponse:
    BUCKET_TESTS.spend(request.user.pk)
    actions.try_saved_bucket()
    messages.success(request, _("The bucket works: a test file was written, read and deleted."))
    return redirect("owner_backups")


@open_to(Audience.OWNER)
@require_POST
def forget_bucket(request: MemberRequest) -> HttpResponse:
    actions.forget_bucket()
    return redirect("owner_backups")


@open_to(Audience.OWNER)
@require_POST
def allow_sending(request: MemberRequest) -> HttpResponse:
    gate.release()
    ask_to_send_backup()
    messages.success(request, _("The site sends mail, alerts and posts from now on."))
    return redirect("owner_backups")


def _download(backup: stored.Backup, key: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="fairtable-{backup.path.name}.age"'}
    chunks = _encrypted(backup.path.open("rb"), key)
    return StreamingHttpResponse(chunks, content_type="application/octet-stream", headers=headers)


async def _encrypted(plain: IO[bytes], key: str) -> AsyncIterator[bytes]:
    """Through a pipe, so that a backup of any size needs neither memory nor room on the disk."""
    outlet, inlet = os.pipe()

    def fill() -> None:
        with plain, os.fdopen(inlet, "wb") as encrypted:
            encryption.encrypt(plain, encrypted, encryption.recipient_of(key))

    with ThreadPoolExecutor(1) as thread, os.fdopen(outlet, "rb") as encrypted:
        # If the browser goes away, Django ends its task but leaves this generator open.
        if answering := asyncio.current_task():
            answering.add_done_callback(lambda _task: encrypted.close())  # which ends `fill`
        filling = thread.submit(fill)
        while chunk := await sync_to_async(encrypted.read, thread_sensitive=False)(2**18):
            yield chunk
        filling.result()
