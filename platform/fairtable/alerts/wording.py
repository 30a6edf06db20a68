"""What an alert says: its notifications' words and links, and nothing else of a game."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from django.templatetags.static import static
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import address_tokens
from accounts.letters import Letter, Link
from accounts.models import Member
from accounts.queries import site_settings
from fairtable.core.web.site_address import public_url
from fairtable.notifications.models import Kind, Notification

UNSUBSCRIBING = "unsubscribe"
MOST_IN_A_MAIL = 50
LONGEST_SUBJECT = 120
LONGEST_PUSH_TEXT = 300  # a whole push message must fit in 4 KB


def letter_about(member: Member, news: Sequence[Notification]) -> Letter:
    news = _most_urgent_first(news)
    words = {"name": member.name, "site": site_settings().name}
    token = address_tokens.token_for(member, UNSUBSCRIBING)
    unsubscribe = public_url(reverse("unsubscribe", args=[token]))
    paragraphs = [_("Hello %(name)s,") % words]
    if len(news) == 1:
        paragraphs.append(news[0].text)
        links, button = [], Link(_button_for(news[0]), public_url(news[0].url))
    else:
        links = [Link(each.text, public_url(each.url)) for each in news[:MOST_IN_A_MAIL]]
        button = Link(_("Go to the site"), public_url(_page_for(news)))
    return Letter(
        subject=f"[{words['site']}] {Truncator(_headline(news)).chars(LONGEST_SUBJECT)}",
        paragraphs=paragraphs,
        links=links,
        button=button,
        small_print=_("You get this mail because you are %(name)s on %(site)s.") % words,
        small_links=[
            Link(_("Choose what you are told"), public_url(reverse("notification_settings"))),
            Link(_("Unsubscribe"), unsubscribe),
        ],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Message-ID": _message_id(news[0]),
        },
    )


def push_about(member: Member, news: Sequence[Notification]) -> dict[str, object]:
    """As `static/js/service-worker.js` reads it."""
    news = _most_urgent_first(news)
    title = site_settings().name if len(news) == 1 else _headline(news, quoting=False)
    message = _push(title, "\n".join(each.text for each in news), _page_for(news))
    # A turn's notification is deleted by the move, so these are the games that wait.
    return message | {"waiting": member.notifications.filter(kind=Kind.YOUR_TURN).count()}


def trial_push() -> dict[str, object]:
    text = _("Alerts reach this device.")
    return _push(site_settings().name, text, reverse("notification_settings"))


def _push(title: str, text: str, path: str) -> dict[str, object]:
    body = text if len(text) <= LONGEST_PUSH_TEXT else text[: LONGEST_PUSH_TEXT - 1] + "…"
    return {"title": title, "body": body, "url": path, "icon": static("img/app-icon.png")}


def _most_urgent_first(news: Sequence[Notification]) -> list[Notification]:
    return sorted(
        news, key=lambda each: (each.kind != Kind.TIME_RUNNING_OUT, each.kind != Kind.YOUR_TURN)
    )


def _headline(news: Sequence[Notification], *, quoting: bool = True) -> str:
    if quoting and (len(news) == 1 or news[0].kind == Kind.TIME_RUNNING_OUT):
        return news[0].text
    if count := _games_waiting(news):
        text = ngettext("Your turn in %(count)s game", "Your turn in %(count)s games", count)
    else:
        count = len(news)
        text = ngettext("%(count)s new notification", "%(count)s new notifications", count)
    return text % {"count": count}


def _games_waiting(news: Sequence[Notification]) -> int:
    return len({each.url for each in news if each.kind in (Kind.YOUR_TURN, Kind.TIME_RUNNING_OUT)})


def _button_for(notification: Notification) -> str:
    return _("Go to the game") if _games_waiting([notification]) else _("Go to the site")


def _page_for(news: Sequence[Notification]) -> str:
    if len({each.url for each in news}) == 1:
        return news[0].url
    return reverse("home" if _games_waiting(news) else "notifications")


def _message_id(first: Notification) -> str:
    """The same at each try. If a kill makes the site send it again, mailboxes can drop the copy."""
    return f"<alert.{first.pk}.{first.created_at:%Y%m%d%H%M%S%f}@{urlsplit(public_url()).hostname}>"
