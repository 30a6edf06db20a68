from accounts.actions.confirming import *  # noqa: F403
