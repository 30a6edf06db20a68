"""What an alert says: its notifications' words and links, and whom a game is with."""

from collections.abc import Sequence
from datetime import timedelta
from urllib.parse import urlsplit

from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import address_tokens
from accounts.letters import Letter, Link
from accounts.models import Member
from accounts.queries import site_settings
from fairtable.foundation.durations import in_words, rounded_down
from fairtable.foundation.texts import shortened
from fairtable.foundation.web.site_address import public_url
from fairtable.notifications.mail_and_push import queries
from fairtable.notifications.models import ABOUT_A_TURN, Kind, Notification
from fairtable.tables.log import voice

UNSUBSCRIBING = "unsubscribe"
DATED_AFTER = timedelta(minutes=30)
# Limit: Notifications in one mail | {MOST_IN_A_MAIL} | It links to the rest
MOST_IN_A_MAIL = 50
LONGEST_SUBJECT = 120
LONGEST_PUSH_TEXT = 300  # a whole push message must fit in 4 KB


def letter_about(member: Member, news: Sequence[Notification]) -> Letter:
    news = _most_urgent_first(news)
    words = {"name": member.name, "site": site_settings().name}
    token = address_tokens.token_for(member, UNSUBSCRIBING)
    unsubscribe = public_url(reverse("unsubscribe", args=[token]))
    lines = _lines(member, news)
    paragraphs = [_("Hello %(name)s,") % words]
    if len(news) == 1:
        paragraphs += filter(None, [*lines, news[0].mail_text])
        links = _answers(member, news[0])
        button = Link(_button_for(news[0]), public_url(news[0].url))
    else:
        links = [Link(line, public_url(n.url)) for line, n in zip(lines, news, strict=True)]
        if len(links) > MOST_IN_A_MAIL:
            links[MOST_IN_A_MAIL:] = [Link(_("See the rest"), public_url(reverse("notifications")))]
        button = Link(_("Go to the site"), public_url(_page_for(news)))
    is_quoted = len(news) == 1 or _games_waiting(news) == 1 or news[0].kind == Kind.TIME_RUNNING_OUT
    headline = lines[0] if is_quoted else _summary(news)
    return Letter(
        subject=f"[{words['site']}] {shortened(headline, LONGEST_SUBJECT)}",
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


def answering(path: str) -> str:
    """The purpose of a token that answers for one meeting, and does nothing else."""
    return f"answer:{path}"


def _answers(member: Member, notification: Notification) -> list[Link]:
    """For a message with `mail_asks`: the key of a meeting's date, or `dates` for a vote."""
    if not (asked := notification.message.get("params", {}).get("mail_asks")):
        return []
    token = address_tokens.token_for(member, answering(notification.url))
    url = public_url(f"{notification.url}answer/{token}/")
    if asked == "dates":
        return [Link(_("Choose your dates"), url)]
    labels = {"yes": _("Yes"), "maybe": _("Maybe"), "no": _("No")}
    return [Link(label, f"{url}?answer={asked}:{said}") for said, label in labels.items()]


def push_about(member: Member, news: Sequence[Notification]) -> dict[str, object]:
    """As `static/js/service-worker.js` reads it."""
    news = _most_urgent_first(news)
    title = site_settings().name if len(news) == 1 else _summary(news)
    message = _push(title, "\n".join(_lines(member, news)), _page_for(news))
    return message | {"waiting": queries.count_games_waiting_for(member)}  # for the app's badge


def trial_push() -> dict[str, object]:
    text = _("Alerts reach this device.")
    return _push(site_settings().name, text, reverse("notification_settings"))


def _push(title: str, text: str, path: str) -> dict[str, object]:
    body = shortened(text, LONGEST_PUSH_TEXT)
    icon = site_settings().icon_url or static("img/app-icon.png")
    return {"title": title, "body": body, "url": path, "icon": icon}


def _most_urgent_first(news: Sequence[Notification]) -> list[Notification]:
    return sorted(
        news, key=lambda each: (each.kind != Kind.TIME_RUNNING_OUT, each.kind != Kind.YOUR_TURN)
    )


def _lines(member: Member, news: Sequence[Notification]) -> list[str]:
    opponents = queries.opponents_by_page(member) if _games_waiting(news) else {}
    return [_line(each, opponents.get(each.url, [])) for each in news]


def _line(notification: Notification, opponents: list[str]) -> str:
    sentences = [notification.text]
    # A warning says how much time is left, and quiet hours may have held it for a night.
    age = timezone.now() - notification.created_at
    if notification.kind == Kind.TIME_RUNNING_OUT and age > DATED_AFTER:
        sentences.append(_("That was %(time)s ago.") % {"time": in_words(rounded_down(age))})
    if notification.kind in ABOUT_A_TURN and opponents:  # or all games of Acquire would read alike
        sentences.append(_("You are playing with %(names)s.") % {"names": voice().speak(opponents)})
    return " ".join(sentences)


def _summary(news: Sequence[Notification]) -> str:
    if count := _games_waiting(news):
        text = ngettext("Your turn in %(count)s game", "Your turn in %(count)s games", count)
    else:
        count = len(news)
        text = ngettext("%(count)s new notification", "%(count)s new notifications", count)
    return text % {"count": count}


def _games_waiting(news: Sequence[Notification]) -> int:
    return len({each.url for each in news if each.kind in ABOUT_A_TURN})


def _button_for(notification: Notification) -> str:
    return _("Go to the game") if _games_waiting([notification]) else _("Go to the site")


def _page_for(news: Sequence[Notification]) -> str:
    if len({each.url for each in news}) == 1:
        return news[0].url
    return reverse("home" if _games_waiting(news) else "notifications")


def _message_id(first: Notification) -> str:
    """The same at each try. If a kill makes the site send it again, mailboxes can drop the copy."""
    return f"<alert.{first.pk}.{first.created_at:%Y%m%d%H%M%S%f}@{urlsplit(public_url()).hostname}>"
