"""Every check, in order: whether members reach the site, then its machine, mail and backups."""

import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection, models
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from fairtable.foundation.mail import gate
from fairtable.foundation.mail import queries as mail_queries
from fairtable.foundation.web.site_address import public_url
from fairtable.hosting import domain_names
from fairtable.hosting.backup import archive, stored
from fairtable.hosting.certificates import causes
from fairtable.hosting.certificates import stored as certificates
from fairtable.hosting.certificates.causes import Cause
from fairtable.hosting.checks.visiting import Visit, has_public_address, own_domain
from fairtable.hosting.installing import systemd
from fairtable.hosting.offsite import state as offsite

LEAST_FREE = 5 * archive.KEPT_FREE
WIDEST_CLOCK_GAP = timedelta(seconds=2)


class Level(models.TextChoices):
    """The values are the classes of a badge."""

    WELL = "good", pgettext_lazy("a check", "OK")
    NOTE = "warn", pgettext_lazy("a check", "Note")
    FAULT = "bad", pgettext_lazy("a check", "Fault")


@dataclass(frozen=True)
class Finding:
    subject: str
    level: Level
    words: str  # for a fault: what is wrong, and what to do
    page: str = ""  # the route of the owner's page for it


def findings(visit: Visit | None) -> list[Finding]:
    reach = [address(visit), certificate(visit), proxy(visit)]
    return [*reach, mail(), disk(), clock(), backups(), *languages()]


def address(visit: Visit | None) -> Finding:
    found, url = partial(Finding, _("Address")), public_url()
    if not has_public_address():
        words = _(
            "The site has no public address, so %(url)s works on its own network at most. "
            "`fairtable install --domain NAME` puts it on the internet."
        )
        return found(Level.NOTE, words % {"url": url})
    if visit is None:
        return found(Level.NOTE, _("You did not come through %(url)s.") % {"url": url})
    if visit.proxies is not None:
        return found(Level.WELL, _("%(url)s leads to this site.") % {"url": url})
    if isinstance(visit.error, ssl.SSLError) and certificate(visit).level is Level.FAULT:
        return found(Level.NOTE, _("It can be checked once the site has a valid certificate."))
    return found(Level.FAULT, _why_not_reached(visit, url))


def _why_not_reached(visit: Visit, url: str) -> str:
    name = urlsplit(url).hostname or ""
    if isinstance(visit.error, socket.gaierror):
        return causes.advice(Cause.NO_ADDRESS, name)
    strangers = domain_names.strangers_among(domain_names.addresses_of(name))
    if strangers and own_domain():  # a proxy may well be another machine
        return causes.advice(Cause.ELSEWHERE, name, ", ".join(strangers))
    if visit.error:
        words = _(
            "The server cannot reach %(url)s: %(error)s. Check that the site is running, "
            "that the name points here, and that no firewall closes the port."
        )
        return words % {"url": url, "error": getattr(visit.error, "strerror", None) or visit.error}
    if visit.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        words = _("%(url)s answers with error %(status)s. Check that the site is running.")
        return words % {"url": url, "status": visit.status}
    words = _("Another site answers at %(url)s. Check where the name points, and your proxy.")
    return words % {"url": url}


def certificate(visit: Visit | None) -> Finding:
    found = partial(Finding, _("Certificate"))
    if own_domain():
        return own_certificate(own_domain())
    if not public_url().startswith("https://"):
        words = _("There is none. Without HTTPS, passwords can be read on their way to the site.")
        return found(Level.NOTE, words)
    if visit and isinstance(visit.error, ssl.SSLCertVerificationError):
        words = _("Your proxy's certificate cannot be trusted: %(reason)s. Renew or replace it.")
        return found(Level.FAULT, words % {"reason": visit.error.verify_message})
    if not (visit and visit.certificate_ends_at):
        return found(Level.NOTE, _("Your proxy holds it. A test of the address shows its end."))
    ends = {"day": _day(visit.certificate_ends_at)}
    if visit.certificate_ends_at - timezone.now() <= certificates.WARN_BEFORE:
        return found(Level.FAULT, _("Your proxy's certificate ends on %(day)s. Renew it.") % ends)
    return found(Level.WELL, _("Your proxy's certificate lasts until %(day)s.") % ends)


def own_certificate(domain: str) -> Finding:
    found, now = partial(Finding, _("Certificate")), timezone.now()
    held, tries = certificates.certificate(domain), certificates.tries(domain)
    if held is None:
        state = _("The site has no certificate yet, so browsers cannot open it.")
    elif held.ends_at <= now:
        state = _("The certificate ended on %(day)s.") % {"day": _day(held.ends_at)}
    elif tries.cause or held.renews_at <= now:
        state = _("The certificate ends on %(day)s, and has not been renewed.")
        state %= {"day": _day(held.ends_at)}
    else:
        words = _("It lasts until %(end)s, and renews itself on %(day)s.")
        return found(Level.WELL, words % {"end": _day(held.ends_at), "day": _day(held.renews_at)})
    if not tries.cause:
        return found(Level.FAULT, f"{state} " + _("The site asks for one while it is running."))
    again = _("The site tries again by itself, at %(time)s.") % {"time": _time(tries.next_at(now))}
    advice = causes.advice(tries.cause, domain, tries.detail).rstrip(".")
    return found(Level.FAULT, f"{state} {advice}. {again}")


def proxy(visit: Visit | None) -> Finding:
    found = partial(Finding, _("Proxy"))
    trusted, seen = settings.TRUSTED_PROXIES, visit.proxies if visit else None
    if own_domain() or not (trusted or seen):
        return found(Level.WELL, _("None. Visitors reach the site directly."))
    if seen is None:
        return found(Level.NOTE, _("It can be checked once the address leads to this site."))
    if seen == trusted:
        return found(Level.WELL, _("It passes on visitors' addresses."))
    if seen == 0:
        words = _(
            "The proxy does not pass on visitors' addresses, so they all share one limit and one "
            "ban. Have it append to X-Forwarded-For."
        )
        return found(Level.FAULT, words)
    words = _(
        "FAIRTABLE_PROXIES is %(trusted)s, but this visit came through %(seen)s, so the site "
        "mistakes visitors' addresses. Set it to the number of your own proxies."
    )
    return found(Level.FAULT, words % {"trusted": trusted, "seen": seen})


def _day(moment: datetime) -> str:
    return date_format(timezone.localtime(moment))


def _time(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "H:i T (j F)")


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
