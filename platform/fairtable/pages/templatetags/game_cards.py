"""What the card of a game in progress shows."""

from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from fairtable.foundation.templatetags.ui import roughly
from fairtable.foundation.web.drawing import url
from fairtable.tables.log import is_for, told, voice
from fairtable.tables.models import Table

register = template.Library()


@register.filter
def time_until(moment: datetime) -> str:
    """Rounded down, so that it never promises more time than there is: 3 days, 5 hr, 12 min."""
    left = moment - timezone.now()
    return _("Under a minute") if left < timedelta(minutes=1) else roughly(left)


@register.filter
def picture(table: Table) -> str:
    """The address of a small picture of the table's board as it stands."""
    return f"{url('table_picture', table.id)}?v={table.version}"


@register.filter
def latest_news(table: Table) -> str:
    """The last line of the log, with no more than any spectator may read for good."""
    public = [each["line"] for each in table.latest_lines if is_for(None, each["line"])]
    speaker = voice([seat.name for seat in table.seats.all()])
    return told(public[-1], speaker, None, is_over=False)[0] if public else ""
