"""deploy/nginx, run for real on loopback. Only its ports and paths are changed."""

import socket
import ssl
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bench.services import Service, free_port, program

CONFIGURATION = Path(__file__).resolve().parent.parent / "deploy/nginx"


def has_ipv6() -> bool:
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


class Nginx(Service):
    """Call `make_certificate` on its folder first."""

    def __init__(self, folder: Path, port: int, web_ports: Sequence[int]) -> None:
        self.port, self.plain_port = port, free_port()
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        first, second = web_ports
        changes = {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "listen [::]:80": f"listen [::1]:{self.plain_port}" if has_ipv6() else "#",
            "listen [::]:443": f"listen [::1]:{port}" if has_ipv6() else "#",
            ":8001": f":{first}",
            ":8002": f":{second}",
            "worker_processes auto": f"daemon off; pid {folder}/nginx.pid",
            "include": "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds) + "include",
            **dict.fromkeys(["/etc/fairtable/tls", "/var/log/nginx"], str(folder)),
            "/etc/nginx/conf.d": str(folder),
        }
        for name in ("nginx", "site", "upstream-systemd"):
            text = (CONFIGURATION / f"{name}.conf").read_text()
            for old, new in changes.items():
                text = text.replace(old, new)
            (folder / f"{'' if name == 'nginx' else 'fairtable-'}{name}.conf").write_text(text)
        command = [program("nginx"), "-e", "stderr", "-c", str(folder / "nginx.conf")]
        super().__init__(folder / "nginx.log", command)

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def make_certificate(folder: Path) -> ssl.SSLContext:
    """Returns a client's context that trusts it."""
    subprocess.run(
        f"{program('openssl')} req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        " -subj /CN=club -addext subjectAltName=IP:127.0.0.1"
        " -keyout privkey.pem -out fullchain.pem".split(),
        cwd=folder,
        check=True,
        capture_output=True,
    )
    return for_threads(ssl.create_default_context(cafile=folder / "fullchain.pem"))


def for_threads(context: ssl.SSLContext) -> ssl.SSLContext:
    """A client that reads TLS 1.3's tickets in one thread can lose what it writes in another."""
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context
