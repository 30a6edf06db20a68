"""A refusal whose code names the field at fault, as `bad_rounds` does."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.forms import BaseForm

from fairtable.foundation import texts
from fairtable.foundation.refused import Refused


def bad(field: str, message: str) -> Refused:
    return Refused(f"bad_{field}", message, HTTPStatus.BAD_REQUEST)


def optional_text(field: str, text: str, longest: int) -> str:
    return text.strip() and _checked(field, text, longest)


def checked_name(field: str, name: str, longest: int) -> str:
    return " ".join(_checked(field, name, longest).split())


def _checked(field: str, text: str, longest: int) -> str:
    try:
        return texts.checked(text, longest)
    except Refused as refusal:
        raise bad(field, refusal.message) from None


@contextmanager
def shown_beside_its_field(form: BaseForm, **renamed: str) -> Iterator[None]:
    """Or else at the top of the form. `renamed` has the form's own names for some fields."""
    try:
        yield
    except Refused as refusal:
        name = refusal.code.removeprefix("bad_")
        name = renamed.get(name, name)
        form.add_error(name if name in form.fields else None, refusal.message)
