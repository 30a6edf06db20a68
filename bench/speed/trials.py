"""What is measured of a running server."""

import json
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from statistics import median, quantiles
from typing import Any, Protocol

import psutil

from bench import services
from bench.speed.contenders import NODE_FOLDER, SEATS, Contender

TABLES = 250
RATE = 100
AT_ONCE = 50
WARM_UP_TABLES = 10
CROWD_TABLES = 2500
RECONNECTING_TABLES = 1250


class Load(Protocol):
    def __call__(self, do: str, **arguments: float) -> Any: ...


@contextmanager
def load_generator(contender: Contender) -> Iterator[Load]:
    plan = contender.folder / "plan.json"
    plan.write_text(json.dumps(contender.plan))
    command = [services.program("node"), str(NODE_FOLDER / "load.js"), str(plan)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as node:

        def ask(do: str, **arguments: float) -> Any:
            assert node.stdin
            assert node.stdout
            print(json.dumps({"do": do, **arguments}), file=node.stdin)
            if answer := node.stdout.readline():
                return json.loads(answer)
            raise RuntimeError(f"The load stopped. The server said:\n{contender.server.output}")

        yield ask


def race(contender: Contender, seconds: int) -> dict[str, float]:
    """The same load for every server."""
    with load_generator(contender) as load:
        figures = _connect(load, contender, TABLES)
        load("steady", rate=RATE, seconds=3)  # compilers and caches warm up
        figures |= _latency(load, seconds)
        servers = [contender.server, *contender.more_servers]
        server, backing = _cpu_seconds(servers), _cpu_seconds(contender.backing)
        played = load("saturate", at_once=AT_ONCE, seconds=seconds)
        server = _cpu_seconds(servers) - server
        backing = _cpu_seconds(contender.backing) - backing
    return figures | {
        "moves/s": played["moves"] / played["seconds"],
        "server ms/move": 1000 * server / played["moves"],
        "all ms/move": 1000 * (server + backing) / played["moves"],
    }


def crowd(contender: Contender, seconds: int) -> dict[str, float]:
    """10,000 sockets while games go on, and then half of them reconnect at once."""
    with load_generator(contender) as load:
        figures = _connect(load, contender, CROWD_TABLES)
        idle = _memory(contender)
        figures |= _latency(load, seconds)
        grown = (_memory(contender) - idle) / (SEATS * CROWD_TABLES)
        figures["KB/socket, playing"] = figures["KB/socket"] + grown
        figures["reconnect s"] = load("reconnect", count=RECONNECTING_TABLES)["seconds"]
    return figures


def _connect(load: Load, contender: Contender, tables: int) -> dict[str, float]:
    load("connect", count=WARM_UP_TABLES)
    before = _memory(contender)
    load("connect", count=tables)
    return {"KB/socket": (_memory(contender) - before) / (SEATS * (tables - WARM_UP_TABLES))}


def _latency(load: Load, seconds: int) -> dict[str, float]:
    latencies = load("steady", rate=RATE, seconds=seconds)["latencies"]
    return {"p50 ms": median(latencies), "p99 ms": quantiles(latencies, n=100)[-1]}


def _memory(contender: Contender) -> float:
    servers = [contender.server, *contender.more_servers]
    return float(sum(psutil.Process(s.process.pid).memory_info().rss for s in servers) / 1000)


def _cpu_seconds(running: Iterable[services.Service]) -> float:
    total = 0.0
    for service in running:
        parent = psutil.Process(service.process.pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):  # then its parent has its time
                total += sum(process.cpu_times()[:4])
    return total
