from accounts.actions.links import *  # noqa: F403
from accounts.actions.members import *  # noqa: F403
