from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from fairtable.core.refused import Refused


def race(*actions):
    """Run actions at once, each on its own connection. Gives "ok" or a refusal's code."""
    barrier = Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            barrier.wait()
            action()
        except Refused as refusal:
            return refusal.code
        finally:
            connection.close()
        return "ok"

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))
