"""The mail server of the drill's site."""

from collections import defaultdict
from email import message_from_bytes, policy
from typing import Any, Self

from aiosmtpd.controller import Controller

from bench.services import free_port


class Mailbox:
    def __init__(self) -> None:
        port = free_port()
        self.url = f"smtp://127.0.0.1:{port}"
        self._texts: dict[str, dict[str, str]] = defaultdict(dict)  # by name and Message-ID
        self._server = Controller(self, "127.0.0.1", port, ready_timeout=60, server_hostname="mail")

    def __enter__(self) -> Self:
        self._server.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._server.stop()

    def count_about(self, table_id: str, name: str) -> int:
        """A mail that came twice counts once."""
        return sum(table_id in text for text in list(self._texts[name].values()))

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        mail = message_from_bytes(envelope.content, policy=policy.default)
        name = envelope.rcpt_tos[0].partition("@")[0]
        self._texts[name][mail["Message-ID"]] = mail.get_body(["plain"]).get_content()
        return "250 OK"
