"""Keeps a running site in a valid certificate."""

import logging
from datetime import date, timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from fairtable.hosting.certificates import causes, stored
from fairtable.hosting.certificates.causes import Cause
from fairtable.notifications.actions import notify_owner_once
from games.messages import say

log = logging.getLogger(__name__)

ROUND_SECONDS = 2
# Let's Encrypt gives one name five certificates a week.
WAIT_FOR_THE_CLOCK = timedelta(days=2)


class Keeper:
    def __init__(self, domain: str) -> None:
        self.domain = domain
        self.certificate = stored.certificate(domain)
        self.answers: dict[str, str] = {}  # for the authority, by path
        self._has_tried = False
        self._warned_on: date | None = None

    def has_valid_certificate(self) -> bool:
        return self.certificate is not None and timezone.now() < self.certificate.ends_at

    def keep_up(self) -> None:
        """One round. It blocks while the authority works, so it needs a thread of its own."""
        now, tries = timezone.now(), stored.tries(self.domain)
        on_disk = stored.certificate(self.domain)
        self.certificate = on_disk or self.certificate
        if tries.authority != settings.ACME_URL:
            tries = stored.Tries(settings.ACME_URL)
        elif on_disk and now < on_disk.renews_at and not tries.times:
            return
        if tries.next_at(now, after_a_restart=not self._has_tried) <= now:
            self._try(tries)
        self._warn_the_owner()

    def _try(self, tries: stored.Tries) -> None:
        from fairtable.hosting.certificates import ordering  # a site behind a proxy never needs it

        # Noted first, so that neither a crash nor a full disk can lead to a flood of orders.
        self._has_tried = True
        tries.times = [*tries.times[-len(stored.WAITS) :], timezone.now()]
        stored.save_tries(self.domain, tries)
        try:
            self.certificate = ordering.order(self.domain, self.answers)
            stored.save_certificate(self.domain, self.certificate)
            if self.certificate.renews_at <= timezone.now():
                raise ordering.NotIssued(Cause.CLOCK, "", timezone.now() + WAIT_FOR_THE_CLOCK)
        except ordering.NotIssued as failure:
            tries.cause, tries.detail = failure.cause, failure.detail
            tries.not_before = failure.not_before
            log.warning("%s", causes.advice(failure.cause, self.domain, failure.detail))
        else:
            tries = stored.Tries(settings.ACME_URL)
            log.info("%s has a new certificate.", self.domain)
        stored.save_tries(self.domain, tries)

    def _warn_the_owner(self) -> None:
        """Once a day, from two weeks before the end."""
        now = timezone.now()
        if not self.certificate or self._warned_on == now.date():
            return
        ends_at = self.certificate.ends_at
        if self.certificate.renews_at <= now and ends_at - now <= stored.WARN_BEFORE:
            news = say(
                "On %(day)s the site could not renew its certificate. From %(end)s, browsers "
                "refuse to open the site. Its Health page, or `fairtable doctor` on the server, "
                "says what to do.",
                day=now.date().isoformat(),
                end=ends_at.date().isoformat(),
            )
            notify_owner_once(news, reverse("owner_health"))
            self._warned_on = now.date()
