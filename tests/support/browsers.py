"""A real Chromium, with a separate profile for each person."""

import subprocess

from django.conf import settings

from tests.support.site import ROOT, session_cookie

LAPTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 844}
# Even headless, Chromium draws its own address bar for each profile, at a second of CPU a time.
OWN_WINDOW = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
# Only the last such flag counts, so it repeats those of Playwright's features that matter here.
PLAYWRIGHTS = "HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding"
PLAYWRIGHTS += ",AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,LensOverlay,PreconnectToSearch"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={OWN_WINDOW},{PLAYWRIGHTS},SpareRendererForSitePerProcess",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

# A table drops a tap that follows another sooner than a person could mean it. A test is that quick.
A_SECOND_BETWEEN_TAPS = """{
  let later = 0;
  const delay = (tap) => ({ value: tap.timeStamp + (later += 1000) });
  addEventListener("click", (tap) => Object.defineProperty(tap, "timeStamp", delay(tap)), true);
}"""

# A lesson's rivals pause before each move, so that a learner can follow.
SHORT_PAUSES_IN_LESSONS = """if (location.pathname.startsWith("/learn/")) {
  const wait = setTimeout;
  window.setTimeout = (act, delay) => wait(act, delay < 1000 ? delay / 10 : delay);
}"""


def build_bundles():
    """Where `npm ci` has not been run, the committed bundles are tested."""
    if (ROOT / "node_modules/esbuild").exists():
        subprocess.run(["node", "scripts/browser/build.js"], cwd=ROOT, check=True)


class Browsers:
    def __init__(self, chromium, site):
        self.chromium, self.site = chromium, site
        self.contexts = []
        self.errors = []  # must be empty at the end; a test that expects some clears them

    def open(self, path="/", member=None, viewport=LAPTOP, *, is_hasty=False, **options):
        context = self.chromium.new_context(
            base_url=self.site.url, viewport=viewport, **{"reduced_motion": "reduce", **options}
        )
        self.contexts.append(context)
        context.add_init_script(SHORT_PAUSES_IN_LESSONS)
        if options.get("has_touch") and not is_hasty:
            context.add_init_script(A_SECOND_BETWEEN_TAPS)
        if member:
            self.sign_in(context, member)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.goto(path)
        return page

    def sign_in(self, context, member):
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(member)}
        context.add_cookies([{**cookie, "url": self.site.url}])

    def close(self):
        for context in self.contexts:
            context.close()
