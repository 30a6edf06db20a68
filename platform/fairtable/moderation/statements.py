"""The prepared statement of reasons: a sentence for the rule, and one for each measure."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from fairtable.moderation.models import Kind
from reputation import conduct

DISMISSAL = _("A moderator went through the evidence and found no breach of the rules.")
APPEAL_GRANTED = _("Your appeal is right. The sanction is undone in full, and we are sorry for it.")
APPEAL_REJECTED = _("We went through the evidence again with your appeal, and the sanction stands.")

MEASURES = {
    Kind.WARN: _("This is a warning. If it happens again, it will cost more."),
    Kind.PENALTY: _("It costs you reputation, which you can earn back by finishing games."),
    Kind.MUTE: _("For a while you can play, but not write to other members."),
    Kind.HIDE: _("What you wrote has been taken down."),
    Kind.AVATAR: _("Your picture has been taken down, and you may choose another."),
    Kind.SUSPEND: _("Your account is suspended. You are welcome back when that ends."),
    Kind.REMOVE: _("Your account is removed. Do not open another."),
    Kind.BLACKLIST: _("The site can no longer be reached from your address."),
    Kind.VOID: _("The games concerned are void, and your opponents get their Elo back."),
}


def finding(rule: str) -> str:
    broken = conduct.named(rule)
    if broken is conduct.OTHER:
        return gettext("A moderator found that your behaviour harmed other members.")
    sentence = gettext("A moderator found that you broke the rule “%(rule)s”. %(explanation)s")
    return sentence % {"rule": broken.label, "explanation": broken.explanation}


def prepared(member: Member | None, rule: str, kinds: Iterable[str]) -> str:
    with _in_the_language_of(member):
        return " ".join([finding(rule), *(str(MEASURES[k]) for k in Kind if k in set(kinds))])


def sentences(member: Member) -> dict[str, object]:
    """For the desk's page, which puts the statement together as the moderator chooses."""
    with _in_the_language_of(member):
        found = {rule: finding(rule) for rule in conduct.CONDUCT}
        measures = {kind.value: str(sentence) for kind, sentence in MEASURES.items()}
    return {"rules": found, "measures": measures, "dismissal": str(DISMISSAL)}


def answer_to_appeal(member: Member | None, *, granted: bool) -> str:
    with _in_the_language_of(member):
        return str(APPEAL_GRANTED if granted else APPEAL_REJECTED)


@contextmanager
def _in_the_language_of(member: Member | None) -> Iterator[None]:
    """The moderator's own, unless the member has chosen one."""
    chosen = member.language if member and member.language in dict(settings.LANGUAGES) else None
    with translation.override(chosen or translation.get_language()):
        yield
