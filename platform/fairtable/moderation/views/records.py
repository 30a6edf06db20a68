"""The audit log, the figures, the word list, and the buttons that hide a line or a post."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import player_named
from fairtable.foundation.sent_forms.stale_pages import require_still_shown
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.navigation import page_of
from fairtable.moderation.actions import hiding
from fairtable.moderation.forms import WordsForm
from fairtable.moderation.models import AuditEntry
from fairtable.moderation.queries import lists, recusal
from fairtable.moderation.word_list import current as current_words
from fairtable.moderation.word_list import set_words
from fairtable.talk.bugs.models import Post
from fairtable.talk.chat.models import Line
from fairtable.talk.chat.views import lines


@open_to(Audience.MODERATOR)
@require_safe
def audit_log(request: MemberRequest) -> HttpResponse:
    related = ("moderator__presence", "member__presence")
    entries = AuditEntry.objects.select_related(*related).order_by("-id")
    if recusal.is_kept_from(request.user, request.user.pk):
        entries = entries.exclude(member=request.user, sanction=None)  # they were told of sanctions
    if name := request.GET.get("player", ""):
        named = player_named(name)
        entries = entries.filter(Q(member=named) | Q(moderator=named)) if named else entries.none()
    return render(request, "moderation/audit_log.html", {"page": page_of(request, entries)})


@open_to(Audience.MODERATOR)
@require_safe
def figures(request: MemberRequest) -> HttpResponse:
    return render(request, "moderation/figures.html", lists.figures(request.user))


@open_to(Audience.OWNER)
@require_http_methods(["GET", "HEAD", "POST"])
def word_list(request: MemberRequest) -> HttpResponse:
    always, aimed = (", ".join(sorted(entries)) for entries in current_words())
    form = WordsForm(request.POST or None, initial={"always": always, "aimed": aimed})
    if form.is_valid():
        with refusal_shown_on(form):
            require_still_shown(request, form.initial)
            set_words(request.user, **form.cleaned_data)
            messages.success(request, _("The word list is saved."))
            return redirect("word_list")
    return render(request, "moderation/word_list.html", {"form": form})


@open_to(Audience.MODERATOR)
@require_POST
def set_line_hidden(request: MemberRequest, line_id: int, is_hidden: bool) -> HttpResponse:
    line = get_object_or_404(Line, pk=line_id)
    hiding.set_hidden(request.user, line, is_hidden)
    if "HX-Request" in request.headers:
        return lines(request, line.place)
    return redirect("chat_history", line.place)


@open_to(Audience.MODERATOR)
@require_POST
def set_post_hidden(request: MemberRequest, post_id: int, is_hidden: bool) -> HttpResponse:
    post = get_object_or_404(Post, pk=post_id)
    hiding.set_hidden(request.user, post, is_hidden)
    return redirect(post)
