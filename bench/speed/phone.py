"""How long a slow phone takes from asking for a table's page to being able to move."""

import base64
import hashlib
from contextlib import ExitStack
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import BrowserContext, sync_playwright

from bench import proxy, services
from bench.speed import report, slow_network
from bench.speed.inside import run_inside

CPU_SLOWED = 4
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# A tile that takes a tap has been painted once a second frame has begun.
NOTE_TIMES = """
    window.times = {};
    (function look() {
      if (times.drawn) times.move ??= performance.now();
      if (document.querySelector(".tile[aria-disabled=false]")) times.drawn = true;
      if (document.querySelector("[data-connection=open]")) times.socket ??= performance.now();
      if (!times.move || !times.socket) requestAnimationFrame(look);
    })();
"""


def visits(repeats: int) -> report.Runs:
    return _visits("nginx", repeats) | _visits("serve alone", repeats)


def _visits(server: str, repeats: int) -> report.Runs:
    runs: report.Runs = {f"First visit, {server}": [], f"Second visit, {server}": []}
    with services.scratch_folder() as folder, ExitStack() as running:
        port, flags = services.free_port(), FLAGS
        url = f"{'https' if server == 'nginx' else 'http'}://127.0.0.1:{port}"
        environment = services.site_environment(folder, FAIRTABLE_URL=url)
        seeded = run_inside(environment, "seed_visit")
        served_at = running.enter_context(services.Web(folder, environment)).port
        if server == "nginx":
            proxy.make_certificate(folder)
            nginx = proxy.Nginx(folder, services.free_port(), [served_at, served_at])
            served_at, flags = running.enter_context(nginx).port, [*FLAGS, _trusting(folder)]
        slow_network.relay(port, served_at)
        chromium = running.enter_context(sync_playwright()).chromium
        for repeat in range(repeats + 1):
            with chromium.launch_persistent_context(
                folder / f"profile-{repeat}",
                executable_path=services.program("chromium"),
                args=flags,
                viewport={"width": 390, "height": 844},
                has_touch=True,
            ) as phone:
                phone.add_cookies([{"name": seeded["name"], "value": seeded["value"], "url": url}])
                for figures in runs.values():
                    figures.append(_visit(phone, f"{url}/tables/{seeded['table']}/"))
    return {name: figures[1:] for name, figures in runs.items()}  # the first warms the server


def _visit(phone: BrowserContext, address: str) -> dict[str, float]:
    page = phone.new_page()
    page.add_init_script(NOTE_TIMES)
    page.wait_for_timeout(1000)  # until the browser has finished starting
    phone.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
    page.goto(address, wait_until="commit")
    while "socket" not in (times := page.evaluate("times")) or "move" not in times:
        page.wait_for_timeout(1000)
    sizes = page.evaluate("performance.getEntries().map(each => each.transferSize).filter(Boolean)")
    page.close()
    return {
        "first move s": times["move"] / 1000,
        "socket open s": times["socket"] / 1000,
        "requests": len(sizes),
        "KB": sum(sizes) / 1000,
    }


def _trusting(folder: Path) -> str:
    """Chromium caches nothing from a site whose certificate it merely overlooks."""
    key = x509.load_pem_x509_certificate((folder / "fullchain.pem").read_bytes()).public_key()
    digest = hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo))
    return f"--ignore-certificate-errors-spki-list={base64.b64encode(digest.digest()).decode()}"
