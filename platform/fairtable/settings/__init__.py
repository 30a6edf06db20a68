"""Django's settings, one topic a module. An operator sets only environment variables."""

from fairtable.settings.apps import *  # noqa: F403
from fairtable.settings.environment import *  # noqa: F403
from fairtable.settings.members import *  # noqa: F403
from fairtable.settings.pages import *  # noqa: F403
from fairtable.settings.security import *  # noqa: F403
from fairtable.settings.services import *  # noqa: F403
