from pathlib import Path

from django.conf import settings

IMPORT_EACH = """async (names) => {
  const site = document.querySelector("script[src$='/site.js']").src;
  window.WebSocket = null;
  const exported = {};
  for (const name of names)
    exported[name] = Object.keys(await import(new URL(`table/${name}`, site)));
  return exported;
}"""
RELEASED_PARTS = "html svg nothing classMap keyed repeat gettext ngettext money listed icon"


def test_only_entry_points_need_a_table_and_the_released_exports_remain(browsers):
    folder = Path(settings.STATICFILES_DIRS[0], "js/table")
    names = [p.name for p in folder.glob("*.js") if not p.stem.endswith(("-page", "-worker"))]
    exported = browsers.open("/help/").evaluate(IMPORT_EACH, names)
    assert {*RELEASED_PARTS.split(), "confirmed", "isTap"} <= {*exported["parts.js"]}
    assert {"send", "hear"} <= {*exported["connection.js"]}
