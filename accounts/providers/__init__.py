"""Signing in with Google, Discord or an OpenID Connect provider.

allauth speaks the protocols, and signs in a member whose account there is linked. Anyone else goes
back to the form that they came from, where their identity stands in for a password. So this is no
door of its own, and every rule of those forms holds. An email address never finds a member.
"""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    if module := {"export": "queries", "turn_on": "actions"}.get(name):
        return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(name)
