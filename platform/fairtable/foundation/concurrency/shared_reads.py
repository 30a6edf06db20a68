from fairtable.foundation.concurrency.database_threads import *  # noqa: F403  # MOVED
