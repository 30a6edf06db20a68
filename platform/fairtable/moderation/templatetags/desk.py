"""How moderation's pages write what is stored."""

from datetime import datetime, timedelta
from typing import Any

from django import template
from django.utils import timezone

from fairtable.foundation.durations import counted
from fairtable.foundation.milliseconds import SECOND
from fairtable.foundation.templatetags.ui import duration
from fairtable.tables.log import voice
from games.messages import from_json

register = template.Library()


@register.filter
def told(stored: Any) -> str:
    return voice().speak(from_json(stored))


@register.filter
def thinking_time(milliseconds: int) -> str:
    if milliseconds >= 10_000:
        return duration(milliseconds // 1000)
    return counted(round(milliseconds / SECOND, 1), SECOND, "short")


@register.filter
def age(since: datetime) -> timedelta:
    return timezone.now() - since


@register.filter
def moment(text: str) -> datetime:
    return datetime.fromisoformat(text)
