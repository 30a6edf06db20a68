"""axe's WCAG 2.2 AA rules on every kind of page, and no sideways scrolling on a phone."""

import re
from urllib.parse import quote, urljoin

import pytest
from django.conf import settings

from tests.accessibility import pages
from tests.accessibility.audit import Audit
from tests.accessibility.club import Club
from tests.accessibility.pages import route_of
from tests.support.browsers import PHONE

# It asks for nothing. Unlike about:blank, it is the site's, so Chromium keeps its process.
IDLE_PAGE = "/healthz"
HEAD = '<!doctype html><html lang="en"><title>A page</title>'


@pytest.mark.very_slow
@pytest.mark.timeout(3000)
def test_every_kind_of_page_is_accessible_and_fits_a_phone(transactional_db, request):
    club = Club(evenings=1)
    people = club.people()
    everything = pages.with_a_state_of_their_own(club)
    everything += pages.one_for_each_route(club, people, everything)
    everything += pages.variants(club, people)
    tab = request.getfixturevalue("browsers").open(IDLE_PAGE, viewport=PHONE)
    audit, faults = Audit(tab), []
    for page in everything:
        become(tab, people[page.person])
        show(tab, page, settings.LANGUAGE_CODE)
        found = audit.in_every_look()
        for language, _name in settings.LANGUAGES[1:] if not page.html else ():
            show(tab, page, language)
            found += [f"{language}: {fault}" for fault in audit.translated()]
        for fault in found:
            faults.append(f"{page.path} ({page.person}): {fault}")
            print(faults[-1], flush=True)  # with -s, minutes before the run ends
    assert not faults, "\n".join(faults)


def test_the_checks_can_fail(chromium):
    tab = chromium.new_page(viewport=PHONE)
    audit = Audit(tab)

    def faults(content, check=audit.in_every_look):
        tab.goto(f"data:text/html,{quote(HEAD + content)}")
        return "\n".join(check())

    assert faults("<p>Plain</p>") == ""
    assert "scrolls sideways" in faults('<p style="width: 400px">Too wide</p>')
    assert "button-name" in faults("<button></button>", audit.translated)
    assert "color-contrast" in faults('<div style="background: #333"><p>The same ink</p></div>')
    link = '<p>Words before <a href="/" style="color: #111; text-decoration: none">a link</a></p>'
    assert "link-in-text-block" in faults(link)
    faint = "@media (min-width: 600px) and (prefers-color-scheme: dark) { p { color: #bbb } }"
    assert faults(f"<style>{faint}</style><p>Faint</p>").startswith("dark 1280: color-contrast")
    tab.close()


def become(tab, client):
    tab.goto(IDLE_PAGE)  # or the last page's requests would go out without their cookies
    tab.context.clear_cookies()
    set_cookies(tab, {name: morsel.value for name, morsel in client.cookies.items()})


def set_cookies(tab, cookies):
    site = urljoin(tab.url, "/")
    tab.context.add_cookies([{"name": n, "value": v, "url": site} for n, v in cookies.items()])


def show(tab, page, language):
    set_cookies(tab, {settings.LANGUAGE_COOKIE_NAME: language})
    if page.html:
        # Chromium gives no socket to a page that did not come from the network.
        still = re.sub(r"<script.*?</script>", "", page.html)
        tab.route(page.path, lambda route: route.fulfill(body=still, content_type="text/html"))
    assert tab.goto(page.path).ok, page.path
    if page.html:
        tab.unroute(page.path)
    assert route_of(tab.url) == route_of(page.path)
    assert tab.locator("html").get_attribute("lang") == language
    if tab.locator("#table").count():
        tab.locator("#table[data-version]").wait_for(state="attached")  # the game is drawn
