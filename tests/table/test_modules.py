from pathlib import Path

from django.conf import settings

from tests.table.playing import sit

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


def test_a_table_s_page_names_every_module_that_it_loads(browsers, new_game):
    game = new_game(2)
    page = sit(browsers, game, game.mover)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    named = page.evaluate(
        "[...document.querySelectorAll('script[src], [rel=modulepreload]')]"
        ".map(each => each.src || each.href)"
    )
    scripts = {address for address in loaded if address.endswith(".js")}
    assert len(scripts) > 20
    # A worker is started later, by a module, and may or may not have loaded by now.
    assert {address.rpartition("/")[2] for address in scripts - {*named}} <= {"tick-worker.js"}
