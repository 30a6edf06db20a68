"""What members write for each other to read: chat lines, posts, reports and statements."""

import unicodedata
from http import HTTPStatus
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from fairtable.core.refused import Refused

# Control characters, and halves of a character, which no database or page can hold.
UNWRITABLE = {"Cc", "Cs"}
INVISIBLE = {"Cc", "Cf", "Zl", "Zp", "Zs"}


def checked(text: str, longest: int) -> str:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > longest:
        message = _("Write at most %(most)s characters. This has %(length)s.")
        raise _bad("too_long", message % {"most": longest, "length": len(text)})
    categories = {unicodedata.category(letter) for letter in text if letter not in "\n\t"}
    if categories <= INVISIBLE:
        raise _bad("empty", _("Write something first."))
    if categories & UNWRITABLE:
        raise _bad("bad_text", _("The text holds a control character that cannot be shown."))
    return text


def _bad(code: str, message: str) -> Refused:
    return Refused(code, message, HTTPStatus.BAD_REQUEST)


class Paragraphs(forms.CharField):
    """A browser counts a line break as one character, and sends it as two."""

    def __init__(self, label: Any, most: int | None, rows: int = 4, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(label=label, widget=widget, max_length=most, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
