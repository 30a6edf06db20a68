from django import forms
from django.utils.translation import gettext_lazy as _

from fairtable.bugs.models import LONGEST_POST, LONGEST_TITLE, Status


class PostField(forms.CharField):
    def to_python(self, value: object) -> str | None:
        """A browser counts a line break as one character, and then sends two."""
        return super().to_python(value.replace("\r\n", "\n") if isinstance(value, str) else value)


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=LONGEST_TITLE)


class BugForm(forms.Form):
    title = forms.CharField(
        label=_("What went wrong, in a few words?"),
        max_length=LONGEST_TITLE,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    text = PostField(
        label=_("Details"),
        help_text=_("What did you do, what did you expect, and what happened instead?"),
        max_length=LONGEST_POST,
        widget=forms.Textarea({"rows": 6}),
    )
    version = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)


class ReplyForm(forms.Form):
    text = PostField(
        label=_("Your reply"), max_length=LONGEST_POST, widget=forms.Textarea({"rows": 3})
    )


class StatusForm(forms.Form):
    status = forms.ChoiceField(label=_("Status"), choices=Status.choices)
    note = PostField(
        label=_("Note (optional)"),
        required=False,
        max_length=LONGEST_POST,
        widget=forms.Textarea({"rows": 2}),
    )
