"""A relay on loopback that behaves as slow 4G does. Chromium's own throttling skips handshakes."""

import asyncio
import threading
import time
from contextlib import suppress

ROUND_TRIP_SECONDS = 0.150
DOWN_BYTES_A_SECOND = 1_600_000 / 8
UP_BYTES_A_SECOND = 750_000 / 8
PACKET_BYTES = 1400


class _Direction:
    """All connections share its bandwidth."""

    def __init__(self, bytes_a_second: float) -> None:
        self._bytes_a_second, self._free_at = bytes_a_second, 0.0

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        packets: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        arriving = asyncio.create_task(self._hand_over(packets, writer))
        with suppress(OSError):
            while data := await reader.read(PACKET_BYTES):
                begins = max(self._free_at, time.monotonic())
                self._free_at = begins + len(data) / self._bytes_a_second
                packets.put_nowait((self._free_at + ROUND_TRIP_SECONDS / 2, data))
        packets.put_nowait((0, b""))
        await arriving

    async def _hand_over(
        self, packets: asyncio.Queue[tuple[float, bytes]], writer: asyncio.StreamWriter
    ) -> None:
        while (packet := await packets.get())[1] and not writer.is_closing():
            await asyncio.sleep(packet[0] - time.monotonic())
            writer.write(packet[1])
        writer.close()


def relay(port: int, to_port: int) -> None:
    """It runs until the program ends."""
    up, down = _Direction(UP_BYTES_A_SECOND), _Direction(DOWN_BYTES_A_SECOND)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(ROUND_TRIP_SECONDS)  # TCP's handshake
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", to_port)
        await asyncio.gather(up.carry(reader, server_writer), down.carry(server_reader, writer))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    listening = asyncio.start_server(connect, "127.0.0.1", port)
    asyncio.run_coroutine_threadsafe(listening, loop).result()
