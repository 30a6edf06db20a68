import re
import socket
from io import BytesIO
from types import SimpleNamespace

import psutil
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from accounts import accent
from accounts import actions as accounts
from accounts.queries import site_settings
from fairtable.foundation import markdown
from fairtable.foundation.web import site_address
from fairtable.lobby import actions as lobby
from tests.support.results import signed_in
from tests.support.site import ROOT

SITE = {"name": "The Rooks", "sign_up": "open"}


def picture(width, height):
    Image.new("RGB", (width, height), "red").save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("picture.png", file.getvalue())


def test_the_club_gets_a_wide_logo_an_icon_and_a_colour_and_can_go_back(new_member, client):
    owner = signed_in(new_member(is_owner=True))
    look = {"new_logo": picture(900, 200), "new_icon": picture(64, 48), "accent": "#8A1C3B"}
    assert owner.post("/owner/", SITE | look | {"members_only": "on"}).status_code == 302
    site, page = site_settings(), client.get("/accounts/login/").text
    assert site.sign_up == "invitation"
    assert "has-wide-logo" in page
    assert f"--primary:var(--if-light,{accent.palette('#8a1c3b')['--primary'][0]})" in page
    assert client.get("/site.webmanifest").json()["icons"][0]["src"] == site.icon_url
    icon = Image.open(BytesIO(client.get(site.icon_url).content))
    assert (icon.format, icon.size) == ("PNG", (512, 512))

    owner.post("/owner/", SITE | {"accent": "#8a1c3b", "remove_accent": "on", "remove_icon": "on"})
    site = site_settings()
    assert (site.accent, site.icon_url, bool(site.logo)) == ("", "", True)
    assert owner.post("/owner/", SITE | {"accent": "red;x:y"}).context["form"].errors["accent"]


def test_a_refused_form_saves_no_picture(office, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    look = {"new_logo": picture(64, 64), "new_icon": SimpleUploadedFile("icon.png", b"words")}
    assert "Nothing was saved" in office.post("/owner/", SITE | look).text
    assert (site_settings().logo_url, list(tmp_path.rglob("*.webp"))) == ("", [])


def lettering(colour, ground):
    drawn = Image.new("RGBA", (400, 100), ground)
    drawn.paste(colour, (20, 30, 380, 70))
    drawn.save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("picture.png", file.getvalue())


@pytest.mark.parametrize(
    ("colour", "ground", "tone", "corner"),
    [
        ("black", "#00000000", "dark", (255, 255, 255, 255)),
        ("white", "#00000000", "light", (0, 0, 0, 255)),
        ("black", "white", "", (0, 0, 0, 0)),
    ],
)
def test_a_transparent_picture_gets_a_ground_that_shows_it(office, colour, ground, tone, corner):
    look = {part: lettering(colour, ground) for part in ("new_logo", "new_icon")}
    office.post("/owner/", SITE | look)
    site = site_settings()
    assert site.logo_tone == tone
    assert Image.open(BytesIO(office.get(site.icon_url).content)).getpixel((0, 0)) == corner


@pytest.mark.slow
def test_a_black_logo_shows_in_the_dark(browsers, office):
    office.post("/owner/", SITE | {"new_logo": lettering("black", "#00000000")})
    logo = browsers.open("/", color_scheme="dark").locator(".brand img")
    darkest, lightest = Image.open(BytesIO(logo.screenshot())).convert("L").getextrema()
    assert lightest - darkest > 200


@pytest.mark.parametrize("colour", ["#ffff00", "#0000ff", "#ffffff", "#000000", "#ff69b4"])
def test_any_colour_keeps_the_contrast_of_the_greens_that_it_replaces(colour):
    tokens = (ROOT / "static/css/tokens.css").read_text()
    for name, shades in accent.palette(colour).items():
        greens = re.findall(r"#\w{6}", re.search(rf"{name}: (.*);", tokens)[1])
        for green, shade in zip((greens * 2)[:2], shades, strict=True):
            ratio = (accent.luminance(shade) + 0.05) / (accent.luminance(green) + 0.05)
            assert ratio == pytest.approx(1, abs=0.02)


def test_markdown_gives_no_script_no_picture_and_no_second_main_heading(client, db):
    text = "# Hi\n<script>x</script> [a](javascript:x) ![p](//x.example/p.png) **b** [g](/games/)"
    accounts.change_site(welcome=text)
    assert "<strong>b</strong>" in client.get("/").text
    assert set(re.findall(r"<(\w+)", markdown.as_html(text))) == {"h2", "p", "a", "strong"}
    assert 'href="javascript' not in markdown.as_html(text)
    plain = markdown.as_plain_text("- R&D [games](/games/)\n- two", "https://club.example")
    assert plain == "• R&D games (https://club.example/games/)\n• two"


@pytest.mark.parametrize(
    ("public", "host", "expected"),
    [
        ("", "127.0.0.1:8000", "http://192.168.1.20:8000"),
        ("", "localhost:8000", "http://192.168.1.20:8000"),
        ("", "clubhouse.local:8000", "http://clubhouse.local:8000"),
        ("http://club.example", "clubhouse.local:8000", "http://club.example"),
    ],
)
def test_a_tables_link_works_for_guests(new_member, settings, tmp_path, public, host, expected):
    settings.DATA_DIR, settings.FAIRTABLE_URL, settings.ALLOWED_HOSTS = tmp_path, public, ["*"]
    site_address.remember_served_url("http://192.168.1.20:8000")
    member = new_member()
    path = lobby.open_table(member, lobby.TableRequest("acquire", 3)).get_absolute_url()
    page = signed_in(member).get(path, headers={"Host": host}).text
    assert f'value="{expected}{path}"' in page
    assert 'class="link-code"' in page


def test_the_address_for_guests_is_the_home_networks_not_a_containers(monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.0.9", "w": "10.0.0.5"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert site_address.address_on_the_network() == "10.0.0.5"


@pytest.mark.parametrize("yellow", ["#ffff00", "#ffd700", "#f2c94c"])
def test_a_yellow_club_has_yellow_buttons_and_nothing_olive(yellow):
    assert f"--button:{yellow}" in accent.style(yellow)
    for name in ("--primary", "--felt"):
        red, green, _blue = bytes.fromhex(accent.palette(yellow)[name][0][1:])
        assert green < 0.8 * red
    assert "--button" not in accent.style("#8a1c3b") + accent.style("#ffffff")
