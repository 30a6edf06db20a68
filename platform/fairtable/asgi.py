import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fairtable.settings")
django.setup(set_prefix=False)

from fairtable.wiring.routing import application  # noqa: E402

__all__ = ["application"]
