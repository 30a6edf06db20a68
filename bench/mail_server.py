"""A real SMTP server on loopback, for the tests and the drill."""

import asyncio
from email import message_from_bytes, policy
from typing import Any, Self

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from bench.services import free_port


class SmtpServer:
    """It gives the first mails the answers in `refusals`, and keeps the rest in `mails`."""

    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails: list[Any] = []
        self.refusals: list[int | str] = []  # a code, or a whole answer
        self.password = ""  # for a client that signs in
        self.seconds_to_acknowledge = 0.0
        self.tries = self.wrong_passwords = 0
        self._controller: Controller | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        self._controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            ready_timeout=60,
            server_hostname="localhost",
            authenticator=self._sign_in,
            auth_require_tls=False,
            auth_exclude_mechanism=["LOGIN"],
        )
        self._controller.start()

    def stop(self) -> None:
        if self._controller:
            self._controller.stop()
        self._controller = None

    def to(self, member: Any) -> list[Any]:
        return [mail for mail in self.mails if mail.recipients == [member.email]]

    def count_about(self, words: str, name: str) -> int:
        """Of the mails to the address `name@…`. One that came twice counts once."""
        theirs = (mail for mail in list(self.mails) if mail.recipients[0].startswith(f"{name}@"))
        return len({mail.id for mail in theirs if words in mail.text})

    def _sign_in(self, server: Any, session: Any, envelope: Any, how: str, who: Any) -> AuthResult:
        is_right = who.password.decode() == self.password
        self.wrong_passwords += not is_right
        return AuthResult(success=is_right, handled=False)

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        self.tries += 1
        if self.refusals:
            return f"{self.refusals.pop(0)} (not this one)"
        mail: Any = message_from_bytes(envelope.content, policy=policy.default)
        mail.sender, mail.recipients = envelope.mail_from, envelope.rcpt_tos
        mail.source = envelope.content
        # Once, for those who keep looking: each reading of a header or a part parses it again.
        mail.id, mail.text = mail["Message-ID"], part_of(mail) if mail.get_body(["plain"]) else ""
        self.mails.append(mail)
        await asyncio.sleep(self.seconds_to_acknowledge)
        return "250 OK"


def part_of(mail: Any, kind: str = "plain") -> str:
    return str(mail.get_body([kind]).get_content())
