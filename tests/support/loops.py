import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(work):
    with ThreadPoolExecutor(1) as thread:  # a browser test may hold this thread's loop
        return thread.submit(asyncio.run, work).result()
