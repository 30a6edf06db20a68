from accounts.forms.passwords import *  # noqa: F403  # MOVED
