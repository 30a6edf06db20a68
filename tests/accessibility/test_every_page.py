"""axe's WCAG 2.2 AA rules on every kind of page, and no sideways scrolling on a phone."""

import re
from urllib.parse import urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings

from tests.accessibility import pages
from tests.accessibility.club import Club
from tests.accessibility.pages import route_of
from tests.support.browsers import LAPTOP, PHONE

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR = ["color-contrast", "link-in-text-block"]
NARROW_PHONE = {"width": 360, "height": 740}
# Layout decides most rules and the theme the others, so two of the four looks need only those.
ALL, BY_THEME = {"runOnly": WCAG}, {"runOnly": COLOUR}
LOOKS = [(PHONE, "dark", ALL), (PHONE, "light", BY_THEME), (LAPTOP, "light", ALL)]
LOOKS += [(LAPTOP, "dark", BY_THEME)]
# A language changes names, labels and sizes, but no colour, whose rules are the slowest.
TRANSLATED = [(NARROW_PHONE, "light", ALL | {"rules": {r: {"enabled": False} for r in COLOUR}})]

VIOLATIONS = """async (rules) => {
  const { violations } = await axe.run({ ...rules, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
TOO_WIDE_BY = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
STICKING_OUT = """[...document.querySelectorAll("body *")]
  .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth)
  .map((each) => `${each.localName}.${each.classList}`).slice(0, 5)"""


@pytest.mark.very_slow
@pytest.mark.timeout(3000)
def test_every_kind_of_page_is_accessible_and_fits_a_phone(transactional_db, request):
    club = Club(evenings=1)
    people = club.people()
    everything = pages.with_a_state_of_their_own(club)
    everything += pages.one_for_each_route(club, people, everything)
    everything += pages.variants(club, people)
    tab = request.getfixturevalue("browsers").open("/help/", viewport=PHONE)
    faults = []
    for page in everything:
        show(tab, page, people[page.person], settings.LANGUAGE_CODE)
        found = sideways(tab) + violations(tab, LOOKS)
        for language, _name in settings.LANGUAGES[1:] if not page.html else ():
            show(tab, page, people[page.person], language)
            found += [f"{language}: {f}" for f in sideways(tab) + violations(tab, TRANSLATED)]
        for fault in found:
            faults.append(f"{page.path} ({page.person}): {fault}")
            print(faults[-1], flush=True)  # with -s, minutes before the run ends
    assert not faults, "\n".join(faults)


def test_the_checks_can_fail(chromium):
    tab = chromium.new_page(viewport=PHONE)
    tab.set_content('<p style="width: 400px; color: #bbb">Too wide, and too faint</p>')
    assert sideways(tab)
    assert any("color-contrast" in fault for fault in violations(tab, LOOKS[:1]))
    assert any("document-title" in fault for fault in violations(tab, TRANSLATED))
    tab.close()


def show(tab, page, client, language):
    site = urljoin(tab.url, "/")
    tab.goto("about:blank")  # or the last page's requests would go out without their cookies
    tab.context.clear_cookies()
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    cookies[settings.LANGUAGE_COOKIE_NAME] = language
    tab.context.add_cookies([{"name": n, "value": v, "url": site} for n, v in cookies.items()])
    tab.set_viewport_size(PHONE)
    if page.html:
        # Chromium gives no socket to a page that did not come from the network.
        still = re.sub(r"<script.*?</script>", "", page.html)
        tab.route(page.path, lambda route: route.fulfill(body=still, content_type="text/html"))
    assert tab.goto(page.path).ok, page.path
    if page.html:
        tab.unroute(page.path)
    assert route_of(tab.url) == route_of(page.path)
    assert tab.locator("html").get_attribute("lang") == language
    if tab.locator("#game").count():
        tab.locator("#game > *").first.wait_for(state="attached")


def sideways(tab):
    for viewport in (PHONE, NARROW_PHONE):
        tab.set_viewport_size(viewport)
        if by := tab.evaluate(TOO_WIDE_BY):
            return [f"{viewport['width']}: scrolls sideways by {by}: {tab.evaluate(STICKING_OUT)}"]
    return []


def violations(tab, looks):
    tab.evaluate(Axe().axe_script)  # through the debugger, so the page's own policy stays on
    found = []
    for viewport, theme, rules in looks:
        tab.set_viewport_size(viewport)
        tab.emulate_media(color_scheme=theme)
        found += [f"{viewport['width']} {theme}: {f}" for f in tab.evaluate(VIOLATIONS, rules)]
    return found
