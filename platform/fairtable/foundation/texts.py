"""What members write for each other to read: chat lines, posts, reports and statements."""

import re
import unicodedata
from http import HTTPStatus
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused

# Control characters, and halves of a character, which no database or page can hold.
UNWRITABLE = {"Cc", "Cs"}
# Spaces, formatting, and marks that need a letter to sit on.
INVISIBLE = {"Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs"}
# Letters and symbols that print as nothing: the Hangul fillers, the blank of Braille, the place of
# a missing object, the null note head, and code points that Unicode reserves for more of the kind.
_BLANKS = re.compile(
    "[\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]"
)


def is_blank(text: str) -> bool:
    """Whether a reader would see nothing."""
    return all(
        unicodedata.category(letter) in INVISIBLE or _BLANKS.match(letter) for letter in text
    )


def is_writable(text: str) -> bool:
    return not any(
        unicodedata.category(letter) in UNWRITABLE for letter in text if letter not in "\n\t"
    )


def shortened(text: str, longest: int) -> str:
    """Cut after a whole word, unless that would lose more than half of what fits."""
    if len(text) <= longest:
        return text
    words = re.sub(r"\W*\s\S*\Z", "", text[:longest])
    return (words if longest // 2 <= len(words) < longest else text[: longest - 1]) + "…"


def checked(text: str, longest: int) -> str:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > longest:
        message = _("Write at most %(most)s characters. This has %(length)s.")
        raise _bad("too_long", message % {"most": longest, "length": len(text)})
    if is_blank(text):
        raise _bad("empty", _("Write something first."))
    if not is_writable(text):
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
