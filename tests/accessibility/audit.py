"""What is checked of a page that a tab shows: axe's WCAG 2.2 AA rules, and its width."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.browsers import LAPTOP, PHONE

NARROW_PHONE = {"width": 360, "height": 740}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR = ["color-contrast", "link-in-text-block"]
ONLY_COLOUR = {"runOnly": COLOUR}
BUT_COLOUR = {"runOnly": WCAG, "rules": {rule: {"enabled": False} for rule in COLOUR}}

VIOLATIONS = """async ([rules, styles]) => {
  window.axe ?? loadAxe();
  const where = styles?.flatMap((style) => textsByStyle[style]) ?? document;
  const options = { ...rules, resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(where, options);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
# For each text that shows: its ink, and each element behind it that is drawn or placed.
STYLES_OF_TEXT = """() => {
  window.textsByStyle = {};
  const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  const visit = (element, behind) => {
    if (!element.checkVisibility() && getComputedStyle(element).display !== "contents") return;
    const s = getComputedStyle(element);
    const own = `${s.backgroundColor} ${s.backgroundImage} ${s.opacity} ${s.position}`;
    const surface = own === "rgba(0, 0, 0, 0) none 1 static" ? behind : `${behind}>${own}`;
    if ("form" in element || [...element.childNodes].some(isText)) {
      const ink = [s.color, s.fontSize, s.fontWeight, s.textShadow, s.textDecorationLine];
      const style = [surface, element.localName, element.classList, s.visibility, ...ink].join();
      (textsByStyle[style] ??= []).push(element);
    }
    for (const child of element.children) visit(child, surface);
  };
  visit(document.documentElement, "");
  return Object.keys(textsByStyle).join("\\n");
}"""
TOO_WIDE_BY = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
STICKING_OUT = """[...document.querySelectorAll("body *")]
  .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth)
  .map((each) => `${each.localName}.${each.classList}`).slice(0, 5)"""


class Audit:
    """Of the pages that the tab goes on to. Each method gives the faults of the one that shows."""

    def __init__(self, tab):
        self.tab = tab
        self._judged = set()  # styles of text
        # Through the debugger, so the page's own policy stays on.
        tab.add_init_script(f"window.loadAxe = () => {{ {Axe().axe_script}\n}};")

    def in_every_look(self):
        """The layout decides most rules. Those of colour depend on the theme too."""
        found = self._sideways(NARROW_PHONE) + self._sideways(PHONE)
        for viewport, themes in ((PHONE, ("light", "dark")), (LAPTOP, ("dark", "light"))):
            self._resize(viewport)
            found += self._violations(BUT_COLOUR)
            found += [f"{theme} {fault}" for theme in themes for fault in self._colours(theme)]
        return found

    def translated(self):
        """A language changes names, labels and sizes, but no colour."""
        return self._sideways(PHONE) + self._sideways(NARROW_PHONE) + self._violations(BUT_COLOUR)

    def _colours(self, theme):
        """These rules are the slowest, so they judge only the texts whose style is new."""
        self.tab.emulate_media(color_scheme=theme)
        styles = set(self.tab.evaluate(STYLES_OF_TEXT).splitlines()) - self._judged
        self._judged |= styles
        return self._violations(ONLY_COLOUR, sorted(styles)) if styles else []

    def _violations(self, rules, styles=None):
        width = self.tab.viewport_size["width"]
        return [f"{width}: {fault}" for fault in self.tab.evaluate(VIOLATIONS, [rules, styles])]

    def _sideways(self, viewport):
        self._resize(viewport)
        if by := self.tab.evaluate(TOO_WIDE_BY):
            culprits = self.tab.evaluate(STICKING_OUT)
            return [f"{viewport['width']}: scrolls sideways by {by}: {culprits}"]
        return []

    def _resize(self, viewport):
        if self.tab.viewport_size != viewport:
            self.tab.set_viewport_size(viewport)
