"""Where the site sends to: the owner's mail server, and the club's group chats."""

from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import letters
from accounts.forms import fields
from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import site_settings
from fairtable.club.group_chats import actions
from fairtable.club.models import GroupChat, News
from fairtable.foundation.mail import actions as mail
from fairtable.foundation.mail import faults, queries
from fairtable.foundation.mail.forms import ServerForm
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.site_address import is_loopback, public_url


class TestForm(forms.Form):
    to = fields.EmailAddress(label=gettext_lazy("Send it to"))


class NewsForm(forms.Form):
    news = forms.MultipleChoiceField(
        label=gettext_lazy("What to post"),
        choices=News.choices,
        initial=[News.ANNOUNCEMENTS, News.TOURNAMENTS, News.TABLES],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class GroupChatForm(NewsForm):
    address = fields.Line(
        label=gettext_lazy("The chat's address"),
        help_text=gettext_lazy("It is a secret, so it will not be shown again."),
        max_length=GroupChat.LONGEST_ADDRESS,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    field_order = ["address"]


@open_to(Audience.OWNER)
@never_cache
def set_up_mail(request: MemberRequest) -> HttpResponse:
    form = ServerForm(request.POST or None, queries.saved_server())
    if not settings.MAIL_URL and form.is_valid():
        mail.save_server(**form.cleaned_data)
        messages.success(request, _("The mail server is saved. Now send a test."))
        return redirect("owner_mail")
    return _mail_page(request, form, TestForm(initial={"to": request.user.email}))


@open_to(Audience.OWNER)
@require_POST
def test_mail(request: MemberRequest) -> HttpResponse:
    test = TestForm(request.POST)
    if test.is_valid():
        with refusal_shown_on(test):
            actions.TESTS.spend("owner")
            words = {"site": site_settings().name, "address": test.cleaned_data["to"]}
            letter = letters.Letter(
                subject=_("A test from %(site)s") % words,
                paragraphs=[_("Mail from the site works.")],
                button=letters.Link(_("Go to the site"), public_url("/")),
            )
            mail.send_test(letters.as_mail(letter, to=words["address"]))
            news = _("The mail server took the test. Look for it at %(address)s.")
            messages.success(request, news % words)
            return redirect("owner_mail")
    return _mail_page(request, ServerForm(None, queries.saved_server()), test)


@open_to(Audience.OWNER)
@require_POST
def turn_off_mail(request: MemberRequest) -> HttpResponse:
    mail.forget_server()
    return redirect("owner_mail")


def _mail_page(request: MemberRequest, form: ServerForm, test: TestForm) -> HttpResponse:
    fault = queries.fault()
    context = {
        "form": form,
        "test": test,
        "has_server": queries.has_mail_server(),
        "can_send_mail": queries.can_send_mail(),
        "fault": fault,
        "cause": fault and faults.in_words(fault.cause),
        "set_by_operator": settings.MAIL_URL and urlsplit(settings.MAIL_URL).hostname,
        "sender": settings.DEFAULT_FROM_EMAIL,
        "site_url": public_url(),
        "has_no_public_address": not settings.FAIRTABLE_URL,
        "is_only_here": is_loopback(public_url()),
    }
    return render(request, "club/mail.html", context)


@open_to(Audience.OWNER)
@never_cache
def chats(request: MemberRequest) -> HttpResponse:
    form = GroupChatForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form, "address"):
            actions.add(**form.cleaned_data)
            messages.success(request, _("The chat is added. Send it a test."))
            return redirect("owner_chats")
    listed = [
        (chat, NewsForm(initial={"news": chat.news}, auto_id=f"chat-{chat.pk}-%s"))
        for chat in GroupChat.objects.all()
    ]
    return render(request, "club/group_chats.html", {"form": form, "chats": listed})


@open_to(Audience.OWNER)
@require_POST
def choose_news(request: MemberRequest, chat_id: int) -> HttpResponse:
    chat, form = get_object_or_404(GroupChat, pk=chat_id), NewsForm(request.POST)
    if form.is_valid():
        actions.choose_news(chat, form.cleaned_data["news"])
        messages.success(request, _("The changes are saved."))
    return redirect("owner_chats")


@open_to(Audience.OWNER)
@require_POST
def test_chat(request: MemberRequest, chat_id: int) -> HttpResponse:
    chat = get_object_or_404(GroupChat, pk=chat_id)
    actions.send_test(chat)
    messages.success(request, _("%(service)s took the test.") % {"service": chat.service})
    return redirect("owner_chats")


@open_to(Audience.OWNER)
@require_POST
def remove_chat(request: MemberRequest, chat_id: int) -> HttpResponse:
    if chat := GroupChat.objects.filter(pk=chat_id).first():
        actions.remove(chat)
    return redirect("owner_chats")
