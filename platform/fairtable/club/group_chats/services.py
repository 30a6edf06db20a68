"""Sending through apprise, which knows a hundred services. Only these four may be used."""

import re
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.utils.translation import gettext as _

from accounts.queries import site_settings
from fairtable.core.refused import Refused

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
OPTIONS = ("thread", "topic")
# Every service's mentions begin with one of these, so they give way to look-alikes.
_NO_MENTIONS = str.maketrans({"@": "\uff20", "<": "\u2039", ">": "\u203a"})
_LINK_OR_MARKUP = re.compile(r"(https?://[a-zA-Z0-9._/?=&%#+:-]+)|([\\*_~`|\[\]#]|^ *-)", re.M)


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
    """Whether the service took it. The text arrives as text, whatever a member put in it."""
    import apprise

    service, plugin = service_at(address), _plugin_for(address)
    text = text.translate(_NO_MENTIONS)
    if service == "Discord":  # it has no way to turn its markup off
        text = _LINK_OR_MARKUP.sub(lambda found: found[1] or _escaped(found[2]), text)
    sender = apprise.Apprise(plugin)
    return bool(sender.notify(body=f"{text}\n{url}", body_format=apprise.NotifyFormat.TEXT))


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
    )
    if address.startswith(("slack://", "https://hooks.slack.com/")):
        address += f"{'&' if '?' in address else '?'}format=text&footer=no"
    return apprise.Apprise.instantiate(address, asset=asset)


def _refusal(message: str) -> Refused:
    return Refused("bad_address", message, HTTPStatus.UNPROCESSABLE_ENTITY)
