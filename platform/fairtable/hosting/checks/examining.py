"""Every check, in order. Those of the machine, the mail and the backups are here."""

import shutil
import subprocess
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from fairtable.foundation.mail import gate
from fairtable.foundation.mail import queries as mail_queries
from fairtable.hosting.backup import room, stored
from fairtable.hosting.checks import reaching
from fairtable.hosting.checks.finding import Finding, Level
from fairtable.hosting.checks.visiting import Visit
from fairtable.hosting.installing import systemd
from fairtable.hosting.offsite import state as offsite

LEAST_FREE = 5 * room.KEPT_FREE
WIDEST_CLOCK_GAP = timedelta(seconds=2)


def findings(visit: Visit | None) -> list[Finding]:
    reach = [check(visit) for check in (reaching.address, reaching.certificate, reaching.proxy)]
    return [*reach, mail(), disk(), clock(), backups(), *languages()]


def languages() -> list[Finding]:
    """Only a site whose added languages have a fault hears of them."""
    words = _("A file in the languages folder has a fault. Mend it, and restart the site.")
    faults = settings.ADDED.faults[:3]
    return [Finding(_("Language"), Level.FAULT, " ".join([words, *faults]))] if faults else []


def mail() -> Finding:
    found = partial(Finding, _("Mail"), page="owner_mail")
    if not mail_queries.has_mail_server():
        words = _("Not set up, so no invitation, alert or password reset goes out by mail.")
        return found(Level.NOTE, words)
    if mail_queries.fault():
        words = _("Not leaving, as the mail server fails or refuses it. The Mail page says why.")
    elif gate.is_held():
        words = _("Not leaving, as the site was restored. Allow it on the Backups page.")
    elif not mail_queries.can_send_mail():
        words = _("Not leaving, as its links need a public address. Give the site one.")
    else:
        return found(Level.WELL, _("Set up, with no fault known. The Mail page can send a test."))
    return found(Level.FAULT, words)


def disk() -> Finding:
    found, free = partial(Finding, _("Disk")), shutil.disk_usage(settings.DATA_DIR).free
    needed = LEAST_FREE + next((latest.size for latest in stored.backups()), 0)
    sizes = {"free": filesizeformat(free), "needed": filesizeformat(needed)}
    if free < needed:
        words = _(
            "Only %(free)s is free, and games stop when the disk is full. Free at least "
            "%(needed)s, or keep fewer backups with FAIRTABLE_BACKUPS_KEPT."
        )
        return found(Level.FAULT, words % sizes)
    return found(Level.WELL, _("%(free)s is free.") % sizes)


def clock() -> Finding:
    found = partial(Finding, _("Clock"))
    if (gap := _gap_to_the_database()) > WIDEST_CLOCK_GAP:
        words = _(
            "This machine's clock is %(seconds)d seconds from the database's. "
            "Run `timedatectl set-ntp true` on both."
        )
        return found(Level.FAULT, words % {"seconds": gap.total_seconds()})
    match _is_synchronised():
        case "yes":
            return found(Level.WELL, _("It keeps time with a time server."))
        case "no":
            words = _(
                "No time server sets it. If it drifts, two-factor codes and certificates fail. "
                "On Debian or Ubuntu, run `apt install systemd-timesyncd`."
            )
        case _:
            words = _("The machine does not say whether a time server sets it. It shows %(time)s.")
            words %= {"time": f"{timezone.localtime():%H:%M %Z}"}
    return found(Level.NOTE, words)


def _gap_to_the_database() -> timedelta:
    if connection.vendor != "postgresql":
        return timedelta()
    with connection.cursor() as cursor:
        before = timezone.now()
        cursor.execute("SELECT clock_timestamp()")
        (theirs,) = cursor.fetchone()
    return max(before - theirs, theirs - timezone.now(), timedelta())


def _is_synchronised() -> str:
    if systemd.is_running():
        with suppress(OSError, subprocess.SubprocessError):
            asking = ["timedatectl", "show", "--property=NTPSynchronized", "--value"]
            return subprocess.run(asking, capture_output=True, text=True, timeout=3).stdout.strip()
    return ""


def backups() -> Finding:
    found = partial(Finding, _("Backups"), page="owner_backups")
    faults = offsite.faults()
    if stored.is_late():
        words = _("The daily backup is overdue. Check that the site is running, and the disk.")
        faults.insert(0, words)
    if faults:
        return found(Level.FAULT, " ".join(faults))
    if not settings.BACKUPS_KEPT:
        return found(Level.NOTE, _("The site makes none, as FAIRTABLE_BACKUPS_KEPT is 0."))
    if latest := next(iter(stored.backups()), None):
        words = _("The last one was made %(span)s ago.") % {"span": timesince(latest.made_at)}
    else:
        words = _("The first one is made within hours of the first member's joining.")
    if offsite.has_bucket():
        return found(Level.WELL, words)
    advice = _("No copy leaves this server. Set a bucket on the Backups page.")
    return found(Level.NOTE, f"{words} {advice}")
