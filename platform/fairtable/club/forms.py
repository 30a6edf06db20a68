from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms import fields
from accounts.forms.passwords import NewPasswordForm
from accounts.models import Member
from accounts.providers.session import Identity
from fairtable.club import invitations
from fairtable.club.models import LONGEST_TEXT, LONGEST_TITLE, GroupChat, News
from fairtable.foundation import texts
from fairtable.foundation.web.error_pages import refusal_as_invalid

MARKDOWN = _(
    "You can use Markdown: **bold**, *italic*, [a link](https://…), # a heading, - a list."
)


class Line(forms.CharField):
    """One line of text that can be shown."""

    def clean(self, value: Any) -> str:
        text: str = super().clean(" ".join((value or "").split()))
        with refusal_as_invalid():
            return text and texts.checked(text, len(text))


def _real_name() -> Line:
    return Line(
        label=_("Real name"),
        help_text=_("Only members whom the club let in see it, on the profile."),
        max_length=Member.LONGEST_REAL_NAME,
        required=False,
    )


class RealNameForm(forms.Form):
    real_name = _real_name()


class InviteeForm(RealNameForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"] = fields.email(str(_("Email")))
        self.fields["email"].widget.attrs["autocomplete"] = "off"


class WelcomeForm(NewPasswordForm):
    def __init__(
        self,
        *args: Any,
        user: Member,
        identity: Identity | None,
        guest: Member | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, user=user, **kwargs)
        self.identity = identity
        self.fields["name"] = forms.CharField(
            label=_("Name"),
            help_text=_("You sign in and play under this name. This is your chance to change it."),
            initial=user.name,
            max_length=names.MAX_LENGTH,
            widget=fields.name_input(),
        )
        if not user.email:
            advice = _("For alerts, and in case you forget your password.")
            self.fields["email"] = fields.email(str(_("Email (optional)")), help_text=str(advice))
        self.order_fields(["name"])
        if guest:
            self.fields["keeps_games"] = fields.keep_games(guest)
        if identity:
            del self.fields["password1"]
            self.initial["email"] = identity.verified_email

    def clean_name(self) -> str:
        with refusal_as_invalid():
            return invitations.checked_name(self.user, self.cleaned_data["name"])


class PageForm(forms.Form):
    title = Line(label=_("Title"), max_length=LONGEST_TITLE)
    text = texts.Paragraphs(_("Text"), LONGEST_TEXT, rows=8, help_text=MARKDOWN)

    def clean_text(self) -> str:
        with refusal_as_invalid():
            return texts.checked(self.cleaned_data["text"], LONGEST_TEXT)


class AnnouncementForm(PageForm):
    is_pinned = forms.BooleanField(label=_("Pin it in the lobby"), required=False, initial=True)


class NewsForm(forms.Form):
    news = forms.MultipleChoiceField(
        label=_("What to post"),
        choices=News.choices,
        initial=[News.ANNOUNCEMENTS, News.TOURNAMENTS, News.TABLES],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class GroupChatForm(NewsForm):
    address = Line(
        label=_("The chat's address"),
        help_text=_("It is a secret, so it will not be shown again."),
        max_length=GroupChat.LONGEST_ADDRESS,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    field_order = ["address"]
