from fairtable.foundation.web.client_address import *  # noqa: F403  # MOVED
