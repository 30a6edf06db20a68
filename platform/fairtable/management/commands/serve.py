import re
import threading
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from accounts.joining import owner_link
from fairtable.foundation.concurrency.loops import repeat_in_thread, surviving
from fairtable.foundation.web.site_address import (
    address_on_the_network,
    public_url,
    remember_served_url,
)
from fairtable.hosting import ports, startup
from fairtable.hosting.certificates.keeper import ROUND_SECONDS, Keeper
from fairtable.hosting.checks import examining
from fairtable.hosting.installing import systemd
from fairtable.play.moving import uptime

EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Prepare the data folder, migrate, and run the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--domain",
            help="serve HTTPS under this name, with a certificate from Let's Encrypt, "
            "whose subscriber agreement you thereby accept",
        )
        self.add_address_arguments(parser)
        parser.add_argument("--http-port", type=int, help="with --domain, for plain HTTP (80)")

    def add_address_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="127.0.0.1, or every address with --domain")
        parser.add_argument("--port", type=int, help="8000, or 443 with --domain. 0 picks one.")

    def handle(self, *args: Any, **options: Any) -> None:
        has_domain = bool(options.get("domain"))  # cli.py has put it into the settings
        host, port, http_port = _addresses(options, has_domain=has_domain)
        if not startup.claim_data_folder(alone=not settings.REDIS_URL):
            raise CommandError(
                f"Another process is using FAIRTABLE_DATA_DIR ({settings.DATA_DIR}). "
                "To run more than one, give them all the same REDIS_URL."
            )
        if settings.REDIS_URL:
            startup.check_redis()
        self.prepare(options)
        from fairtable import server  # importing it takes over the event loop

        in_urls = f"[{host}]" if ":" in host else host
        for_guests = None
        if host in EVERY_INTERFACE:
            in_urls, for_guests = "127.0.0.1", address_on_the_network()
            if not settings.FAIRTABLE_URL:  # its names on the network cannot be known
                settings.ALLOWED_HOSTS.append("*")
        settings.ALLOWED_HOSTS.append(in_urls)
        if has_domain:
            keeper = Keeper(settings.DOMAIN)
            announcing = threading.Thread(target=self._certify, args=[keeper], daemon=True)
            server.run(host, port, lambda _port: announcing.start(), keeper, http_port)
        else:
            server.run(host, port, partial(self._announce, in_urls, for_guests))

    def prepare(self, options: dict[str, Any]) -> None:
        if startup.migrate() | startup.collect_static_files():
            startup.start_afresh()

    def _announce(self, host: str, for_guests: str | None, port: int) -> None:
        here = settings.FAIRTABLE_URL or f"http://{host}:{port}"
        link = _open_at(f"http://{for_guests or host}:{port}")
        self.stdout.write(f"Fairtable is running at {here}/")
        if public_url() != here:
            self.stdout.write(f"Guests on the same network can use {public_url('/')}")
        self._say_ready(link)

    def _certify(self, keeper: Keeper) -> None:
        """The authority calls back, so this cannot be done before the server runs."""
        link = None
        with surviving("Opening the site"):
            link = _open_at(settings.FAIRTABLE_URL)
            if not keeper.has_valid_certificate():
                self.stdout.write(f"Asking for a certificate for {keeper.domain}…")
                self.stdout.flush()
                keeper.keep_up()
        if keeper.has_valid_certificate():
            self.stdout.write(f"Fairtable is running at {settings.FAIRTABLE_URL}/")
        else:
            self.stdout.write(examining.own_certificate(keeper.domain).words)
        self._say_ready(link)
        connection.close()
        repeat_in_thread("certificate", ROUND_SECONDS, keeper.keep_up)

    def _say_ready(self, link: str | None) -> None:
        if link:
            self.stdout.write(f"Create the owner's account with this one-use link: {link}")
        self.stdout.flush()
        systemd.say_ready()


def _open_at(url: str) -> str | None:
    """Returns the link that makes an owner, if the site has none."""
    with startup.naming_the_setting():
        remember_served_url(url)
        uptime.beat()
        link = owner_link()
    connection.close()
    return link


def _addresses(options: dict[str, Any], *, has_domain: bool) -> tuple[str, int, int]:
    host, port, http_port = options["host"], options["port"], options.get("http_port")
    if http_port is not None and not has_domain:
        raise CommandError("--http-port needs --domain. Without one, --port is for plain HTTP.")
    if host is None:
        host = ports.every_address() if has_domain else "127.0.0.1"
    if port is None:
        port = 443 if has_domain else 8000
    if http_port is None:
        http_port = 80
    if port not in range(65536):
        raise CommandError("--port must be from 0 to 65535.")
    if http_port not in range(1, 65536) or (has_domain and http_port == port):
        raise CommandError("--http-port must be from 1 to 65535, and differ from --port.")
    if not re.fullmatch(r"[\w.:%-]+", host, re.ASCII):
        raise CommandError("--host must be an address of this machine, such as 0.0.0.0.")
    return host, port, http_port
