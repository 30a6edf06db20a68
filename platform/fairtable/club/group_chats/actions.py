"""Adding a chat, and sending to it. Of apprise's hundred services, only these four may be used."""

import re
import secrets
import shutil
from collections.abc import Collection
from datetime import timedelta
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from accounts.models import digest_of
from accounts.queries import site_settings
from fairtable.club.models import GroupChat
from fairtable.foundation.background.jobs import TryLater
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.mail import gate
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.site_address import public_url

# Limit: Group chats | {MOST_CHATS}, with addresses of {GroupChat.LONGEST_ADDRESS} characters
MOST_CHATS = 5
# Limit: Tests of mail or of a group chat | {TESTS}
TESTS = Rate(
    "owners_tests",
    most=20,
    seconds=600,
    refusal=gettext_lazy("You can send %(most)s tests in %(period)s. Try again later."),
)
SERVICES = {
    "discord://": "Discord",
    "https://discord.com/api/webhooks/": "Discord",
    "https://discordapp.com/api/webhooks/": "Discord",
    "slack://": "Slack",
    "https://hooks.slack.com/services/": "Slack",
    "matrix://": "Matrix",
    "matrixs://": "Matrix",
    "tgram://": "Telegram",
}
# Apprise's other options could make it read a file, fetch an address, or mention everyone.
OPTIONS = ("thread", "thread_id", "topic")
LONGEST_WAIT = timedelta(hours=1)
# Every service's mentions begin with one of these, so they give way to look-alikes.
_NO_MENTIONS = str.maketrans({"@": "\uff20", "<": "\u2039", ">": "\u203a"})
_LINK_OR_MARKUP = re.compile(r"(https?://[a-zA-Z0-9._/?=&%#+:-]+)|([\\*_~`|\[\]#]|^ *-)", re.M)


def add(address: str, news: Collection[str]) -> GroupChat:
    """Its posts will be in the language that the owner is using now."""
    values = {"service": service_at(address), "news": [*news], "language": get_language()}
    if GroupChat.objects.exclude(address=address).count() >= MOST_CHATS:
        message = _("The site can post to %(most)s chats. Remove one first.")
        raise Refused("too_many", message % {"most": MOST_CHATS})
    return GroupChat.objects.update_or_create(address=address, defaults=values)[0]


def choose_news(chat: GroupChat, news: Collection[str]) -> None:
    GroupChat.objects.filter(pk=chat.pk).update(news=[*news], language=get_language())


def remove(chat: GroupChat) -> None:
    chat.delete()
    shutil.rmtree(_folder_of(chat.address), ignore_errors=True)


def send_test(chat: GroupChat) -> None:
    gate.require_open()
    TESTS.spend("owner")
    text = _("%(site)s will post its news here.") % {"site": site_settings().name}
    try:
        is_taken = send(chat.address, text, public_url("/"))
    except TryLater:
        message = _("%(service)s has had too many posts for now. Try again in a while.")
        raise Refused("too_fast", message % {"service": chat.service}) from None
    if not is_taken:
        message = _("%(service)s did not take the test. Check that the address still works.")
        if chat.service == "Matrix":
            message = _(
                "%(service)s did not take the test. Check the user name, the password "
                "and the room's name, and that the account is invited to the room."
            )
        raise Refused("not_taken", message % {"service": chat.service})


def service_at(address: str) -> str:
    """The service's name. Refuses an address that cannot be used."""
    service = next((name for start, name in SERVICES.items() if address.startswith(start)), None)
    if service is None:
        raise _refusal(_("This is no address of Discord, Slack, Matrix or Telegram."))
    try:
        options = parse_qs(urlsplit(address.replace("#", "%23")).query, keep_blank_values=True)
    except ValueError:
        options = {}
    if options.keys() - set(OPTIONS) or re.search(r"[\s;]|\?.*\?", address):
        message = _("After a “?”, an address may have only these options: %(options)s.")
        raise _refusal(message % {"options": ", ".join(OPTIONS)})
    if _plugin_for(address) is None:
        message = _("This %(service)s address is incomplete. Copy all of it again.")
        raise _refusal(message % {"service": service})
    return service


def send(address: str, text: str, url: str) -> bool:
    """Whether the service took it. The text arrives as text, whatever a member put in it.

    Raises `TryLater` if the service asks for a pause.
    """
    import apprise

    service, plugin = service_at(address), _plugin_for(address)
    text = text.translate(_NO_MENTIONS)
    if service == "Discord":  # it has no way to turn its markup off
        text = _LINK_OR_MARKUP.sub(lambda found: found[1] or _escaped(found[2]), text)
    pauses: list[TryLater] = []

    def stop_rather_than_sleep(last_io: object = None, wait: float | None = None) -> None:
        if wait:
            pause = min(timedelta(seconds=wait), LONGEST_WAIT)
            pauses.append(TryLater(f"{service} asked for a pause", pause))
            raise pauses[0]  # apprise takes any exception as a failure to send

    plugin.throttle = stop_rather_than_sleep
    if service == "Matrix":
        _prepare_matrix(plugin)
    sender = apprise.Apprise(plugin)
    is_taken = bool(sender.notify(body=f"{text}\n{url}", body_format=apprise.NotifyFormat.TEXT))
    if pauses:
        raise pauses[0]
    if not is_taken:
        plugin.store.clear("access_token")  # it may have been revoked
    return is_taken


def _prepare_matrix(plugin: Any) -> None:
    # Apprise has no option to keep it from making a mistyped room, or a mistyped account.
    plugin._room_create = lambda room: None
    plugin._register = lambda: False
    # Matrix drops a post whose number it has seen, and two threads would count alike.
    plugin.transaction_id = secrets.randbits(62)
    # Only the sign-in is kept. A room's members, and whether it is encrypted, can change.
    for key in list(plugin.store.keys()):
        if "!" in key or "#" in key:
            plugin.store.clear(key)


def _folder_of(address: str) -> Path:
    """Where apprise keeps a Matrix sign-in, since servers allow few of them."""
    return Path(settings.DATA_DIR, "group-chats", digest_of(address))


def _escaped(mark: str) -> str:
    return f"{mark[:-1]}\\{mark[-1]}"


def _plugin_for(address: str) -> Any:
    import apprise  # it takes half a second to load, and most sites never need it

    # With no pictures, nothing in a post points to apprise's own site.
    asset = apprise.AppriseAsset(
        app_id=site_settings().name,
        image_url_mask="",
        image_url_logo="",
        async_mode=False,
        http_redirects=False,
        storage_path=str(_folder_of(address)) if address.startswith("matrix") else None,
        storage_mode=apprise.PersistentStoreMode.FLUSH,
    )
    address = re.sub(r"(?<=[?&])thread_id=", "thread=", address)  # Discord's name, and apprise's
    if address.startswith(("slack://", "https://hooks.slack.com/")):
        address += f"{'&' if '?' in address else '?'}format=text&footer=no"
    return apprise.Apprise.instantiate(address, asset=asset)


def _refusal(message: str) -> Refused:
    return Refused("bad_address", message, HTTPStatus.UNPROCESSABLE_ENTITY)
