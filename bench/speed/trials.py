"""What is measured of a running server."""

import json
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from statistics import median, quantiles
from typing import Any, Protocol

import psutil

from bench import services
from bench.speed.contenders import NODE_FOLDER, Contender

SOCKETS, CROWD, WARM_UP_SOCKETS = 1000, 10_000, 40
RATE = 100  # moves a second, while latency is measured
RACE_SECONDS, CROWD_SECONDS = 3, 20
AT_ONCE = 50
MOVES = 1500


class Load(Protocol):
    def __call__(self, do: str, **arguments: float) -> Any: ...


@contextmanager
def load_generator(contender: Contender) -> Iterator[Load]:
    plan = contender.folder / "plan.json"
    command = [services.program("node"), str(NODE_FOLDER / "load.js"), str(plan)]
    pipe = subprocess.PIPE
    with ExitStack() as running:
        running.enter_context(contender.running())
        plan.write_text(json.dumps({"dialect": contender.dialect, "tables": contender.tables()}))
        node = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1)
        running.enter_context(node)

        def ask(do: str, **arguments: float) -> Any:
            assert node.stdin
            assert node.stdout
            print(json.dumps({"do": do, **arguments}), file=node.stdin)
            if answer := node.stdout.readline():
                return json.loads(answer)
            raise RuntimeError(f"The load stopped. The server said:\n{contender.servers[0].output}")

        yield ask


def race(contender: Contender) -> dict[str, float]:
    """The same load for every server."""
    with load_generator(contender) as load:
        figures = _connect(load, contender, SOCKETS)
        load("saturate", at_once=AT_ONCE, moves=contender.warm_up_moves)
        figures |= _latency(load, RACE_SECONDS)
        server, backing = _cpu_seconds(contender.servers), _cpu_seconds(contender.backing)
        took = load("saturate", at_once=AT_ONCE, moves=MOVES)["seconds"]
        server = _cpu_seconds(contender.servers) - server
        backing = _cpu_seconds(contender.backing) - backing
    return figures | {
        "moves/s": MOVES / took,
        "server ms/move": 1000 * server / MOVES,
        "all ms/move": 1000 * (server + backing) / MOVES,
    }


def crowd(contender: Contender) -> dict[str, float]:
    """Games go on among many sockets, and then half of those reconnect at once."""
    with load_generator(contender) as load:
        figures = _connect(load, contender, CROWD)
        idle = _memory(contender)
        figures |= _latency(load, CROWD_SECONDS)
        figures["KB/socket, playing"] = figures["KB/socket"] + (_memory(contender) - idle) / CROWD
        figures["reconnect s"] = load("reconnect", sockets=CROWD / 2)["seconds"]
    return figures


def _connect(load: Load, contender: Contender, sockets: int) -> dict[str, float]:
    load("connect", sockets=WARM_UP_SOCKETS)
    before = _memory(contender)
    load("connect", sockets=sockets)
    return {"KB/socket": (_memory(contender) - before) / (sockets - WARM_UP_SOCKETS)}


def _latency(load: Load, seconds: int) -> dict[str, float]:
    latencies = load("steady", rate=RATE, seconds=seconds)["latencies"]
    return {"p50 ms": median(latencies), "p99 ms": quantiles(latencies, n=100)[-1]}


def _memory(contender: Contender) -> float:
    return float(sum(each.family()[0].memory_info().rss for each in contender.servers) / 1000)


def _cpu_seconds(running: Iterable[services.Service]) -> float:
    total = 0.0
    for service in running:
        for process in service.family():
            with suppress(psutil.NoSuchProcess):  # then its parent has its time
                total += sum(process.cpu_times()[:4])
    return total
