"""Whether the site is well: its jobs, its tables and its backups."""

from collections.abc import AsyncIterator
from datetime import timedelta
from importlib.metadata import version
from typing import BinaryIO

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.db.models import Count, Max, Q
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.background import queries as jobs
from fairtable.backup import BackupError, stored
from fairtable.club.forms import PasswordForm
from fairtable.core.limits.rates import Rate
from fairtable.core.refused import Refused
from fairtable.core.web.error_pages import refusal_shown_on
from fairtable.mail.queries import can_send_mail
from fairtable.matches.models import Table

MOST_LISTED = 20
JOBS_ARE_LATE_AFTER = timedelta(minutes=5)
DOWNLOADS = Rate(
    "backups",
    most=10,
    seconds=600,
    refusal=gettext_lazy("You can ask for a backup %(most)s times in %(period)s. Try again later."),
)


@open_to(Audience.OWNER)
@require_safe
def health(request: MemberRequest) -> HttpResponse:
    alike = jobs.failing_jobs().values("name", "last_error")
    failing = alike.annotate(
        count=Count("id"),
        given_up=Count("id", filter=Q(failed_at__isnull=False)),
        latest=Max("created_at"),
    )
    context = {
        "version": version("fairtable"),
        "database": connection.display_name,
        "can_send_mail": can_send_mail(),
        "backup": next(iter(stored.backups()), None),
        "is_backup_late": stored.is_late(),
        "are_jobs_late": jobs.longest_wait() > JOBS_ARE_LATE_AFTER,
        "failing": failing.order_by("-latest")[:MOST_LISTED],
        "has_given_up": jobs.failed_jobs().exists(),
        "set_aside": Table.objects.filter(set_aside_at__isnull=False)[:MOST_LISTED],
    }
    return render(request, "club/health.html", context)


@open_to(Audience.OWNER)
@require_POST
def clear_failures(request: MemberRequest) -> HttpResponse:
    jobs.failed_jobs().delete()
    messages.success(request, _("The jobs that were given up are cleared from the list."))
    return redirect("owner_health")


@open_to(Audience.OWNER)
@never_cache
def backups(request: MemberRequest) -> HttpResponseBase:
    """A backup holds every secret of the site, so a download asks for the password each time."""
    form = PasswordForm(request.POST or None, member=request.user)
    if form.is_bound:
        DOWNLOADS.spend(request.user.pk)
    if form.is_valid():
        with refusal_shown_on(form):
            return _download(_chosen(request.POST.get("backup", "")))
    context = {
        "form": form,
        "backups": stored.backups(),
        "kept": settings.BACKUPS_KEPT,
        "folder": stored.folder(),
    }
    return render(request, "club/backups.html", context)


def _chosen(name: str) -> stored.Backup:
    """With no name, one that is made now."""
    if not name:
        try:
            return stored.make(stored.Occasion.DOWNLOAD)
        except (BackupError, OSError) as error:
            message = _("The backup could not be made: %(cause)s") % {"cause": error}
            raise Refused("no_backup", message) from None
    for backup in stored.backups():
        if backup.path.name == name:
            return backup
    raise Refused("no_backup", _("That backup is no longer kept. Choose another."))


def _download(backup: stored.Backup) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": f'attachment; filename="fairtable-{backup.path.name}"',
        "Content-Length": str(backup.size),
    }
    chunks = _chunks_of(backup.path.open("rb"))
    return StreamingHttpResponse(chunks, content_type="application/zip", headers=headers)


async def _chunks_of(file: BinaryIO) -> AsyncIterator[bytes]:
    """Under ASGI, Django's FileResponse would read the whole file into memory first."""
    with file:
        while chunk := await sync_to_async(file.read, thread_sensitive=False)(2**18):
            yield chunk
