"""What is checked of a page that a tab shows: axe's WCAG 2.2 AA rules, and its width."""

from functools import cache

from axe_playwright_python.sync_playwright import Axe

from tests.support.browsers import LAPTOP, PHONE

NARROW_PHONE = {"width": 360, "height": 740}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR = ["color-contrast", "link-in-text-block"]
ALL, ONLY_COLOUR = {"runOnly": WCAG}, {"runOnly": COLOUR}
BUT_COLOUR = ALL | {"rules": {rule: {"enabled": False} for rule in COLOUR}}

VIOLATIONS = """async (rules) => {
  const { violations } = await axe.run({ ...rules, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
# For each text that shows: its ink, and each element behind it that is drawn or placed.
STYLES_OF_TEXT = """() => {
  const styles = new Set();
  const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  const visit = (element, behind) => {
    if (!element.checkVisibility() && getComputedStyle(element).display !== "contents") return;
    const s = getComputedStyle(element);
    const own = `${s.backgroundColor} ${s.backgroundImage} ${s.opacity} ${s.position}`;
    const surface = own === "rgba(0, 0, 0, 0) none 1 static" ? behind : `${behind}>${own}`;
    if ("form" in element || [...element.childNodes].some(isText)) {
      const ink = [s.color, s.fontSize, s.fontWeight, s.textShadow, s.textDecorationLine];
      styles.add([surface, element.localName, element.classList, s.visibility, ...ink].join());
    }
    for (const child of element.children) visit(child, surface);
  };
  visit(document.documentElement, "");
  return [...styles].join("\\n");
}"""
TOO_WIDE_BY = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
STICKING_OUT = """[...document.querySelectorAll("body *")]
  .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth)
  .map((each) => `${each.localName}.${each.classList}`).slice(0, 5)"""


class Audit:
    """Of one page after another. Each method gives the faults of the page that shows now."""

    def __init__(self, tab):
        self.tab = tab
        self._judged = set()  # styles of text

    def in_every_look(self):
        """Layout decides most rules and the theme the others, so two looks need only those."""
        self._bring_axe()
        return [
            *self._sideways(NARROW_PHONE),
            *self._sideways(PHONE),
            *self._look(PHONE, "dark", BUT_COLOUR),
            *self._look(LAPTOP, "dark"),
            *self._look(LAPTOP, "light", BUT_COLOUR),
            *self._look(PHONE, "light"),
        ]

    def translated(self):
        """A language changes names, labels and sizes, but no colour."""
        self._bring_axe()
        return self._sideways(PHONE) + self._sideways(NARROW_PHONE) + self._violations(BUT_COLOUR)

    def _bring_axe(self):
        self.tab.evaluate(_axe())  # through the debugger, so the page's own policy stays on

    def _look(self, viewport, theme, rules=None):
        """The rules of colour are the slowest, so they run where some text has a new style."""
        self._resize(viewport)
        self.tab.emulate_media(color_scheme=theme)
        styles = set(self.tab.evaluate(STYLES_OF_TEXT).split("\n"))
        if styles - self._judged:
            self._judged |= styles
            rules = ALL if rules else ONLY_COLOUR
        return [f"{theme} {fault}" for fault in self._violations(rules)] if rules else []

    def _violations(self, rules):
        width = self.tab.viewport_size["width"]
        return [f"{width}: {fault}" for fault in self.tab.evaluate(VIOLATIONS, rules)]

    def _sideways(self, viewport):
        self._resize(viewport)
        if by := self.tab.evaluate(TOO_WIDE_BY):
            culprits = self.tab.evaluate(STICKING_OUT)
            return [f"{viewport['width']}: scrolls sideways by {by}: {culprits}"]
        return []

    def _resize(self, viewport):
        if self.tab.viewport_size != viewport:
            self.tab.set_viewport_size(viewport)


@cache
def _axe():
    return Axe().axe_script
