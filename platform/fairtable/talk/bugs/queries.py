import re
from http import HTTPStatus

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.expressions import Combinable
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.queries import moderators
from fairtable.foundation.refused import Refused
from fairtable.talk.blocks.queries import written_behind_a_block
from fairtable.talk.bugs.models import Bug, Follower, Post

MOST_WORDS = 12
MOST_SIMILAR = 5
STEM = 5  # letters: enough for “freezes” to find “freezing”, in any language


def board() -> QuerySet[Bug]:
    """The most recently active first, each with the number of members `affected`."""
    affected = Follower.objects.filter(bug=OuterRef("pk"), is_affected=True)
    counted = affected.values("bug").annotate(members=Count("pk")).values("members")
    has_posts = Exists(Post.objects.filter(bug=OuterRef("pk"), is_hidden=False, new_status=""))
    bugs = Bug.objects.filter(Q(is_hidden=False) | has_posts).annotate(affected=Subquery(counted))
    return bugs.order_by("-active_at", "-pk")


def existing_bug(bug_id: int) -> Bug:
    bug = Bug.objects.filter(pk=bug_id).first()
    if bug is None:
        raise Refused("no_bug", _("There is no such bug report."), HTTPStatus.NOT_FOUND)
    return bug


def posts_kept_from(reader: Member, bug: Bug) -> set[int]:
    """The ids of those behind a block. A moderator reads everyone here, and is read by everyone."""
    if reader.can_moderate:
        return set()
    posts = bug.posts.filter(new_status="").exclude(author__in=moderators())
    by_the_blocked = Q(author__in=reader.blocks.values("blocked"))
    kept = posts.filter(by_the_blocked | written_behind_a_block(reader.pk, "created_at"))
    return set(kept.values_list("pk", flat=True))


def matching(bugs: QuerySet[Bug], text: str) -> QuerySet[Bug]:
    """Those with every word in their title or in a post."""
    for word in text.split()[:MOST_WORDS]:
        bugs = bugs.filter(Q(title__icontains=word, is_hidden=False) | _mentions(word))
    return bugs


def similar_to(title: str) -> list[Bug]:
    """Bugs whose titles share words with this one. Long words count for more."""
    stems = list({word[:STEM]: None for word in re.findall(r"\w{3,}", title.lower())})[:MOST_WORDS]
    shared: Combinable = Value(0)
    for stem in stems:
        shared += Case(When(title__icontains=stem, then=len(stem)), default=0)
    enough = min(4, sum(map(len, stems))) or 1  # one short word in common means nothing
    alike = board().alias(shared=shared).filter(shared__gte=enough, is_hidden=False)
    return list(alike.order_by("-shared", "-active_at")[:MOST_SIMILAR])


def _mentions(word: str) -> Q:
    return Q(Exists(Post.objects.filter(bug=OuterRef("pk"), is_hidden=False, text__icontains=word)))
