"""A real SMTP server on loopback."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from bench.services import free_port


class SmtpServer:
    """It answers the first mails with the codes in `refusals`, and keeps the rest in `mails`."""

    def __init__(self):
        self.port, self.mails, self.refusals, self.tries = free_port(), [], [], 0
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._controller = None

    def start(self):
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost"
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    def to(self, member):
        return [mail for mail in self.mails if mail.recipients == [member.email]]

    async def handle_DATA(self, server, session, envelope):
        self.tries += 1
        if self.refusals:
            return f"{self.refusals.pop(0)} Not this one"
        mail = message_from_bytes(envelope.content, policy=policy.default)
        mail.recipients, mail.source = envelope.rcpt_tos, envelope.content
        self.mails.append(mail)
        return "250 OK"


def part_of(mail, kind="plain"):
    return mail.get_body([kind]).get_content()
