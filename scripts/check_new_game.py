"""Follows docs/adding-a-game.md beside a wheel of Fairtable, and plays the game in a browser."""

import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from check_wheel import (
    OPEN_TO_ALL,
    clean_environment,
    free_port,
    install_wheel,
    uv,
    wait_until_healthy,
)
from launch import ROOT
from playwright.sync_api import expect, sync_playwright

GUIDE = ROOT / "docs/adding-a-game.md"
FILE_IN_THE_GUIDE = re.compile(r"^`([\w./]+)`\n\n```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PASSWORD = "a long enough password"
ENVIRONMENT = {**clean_environment(), "FAIRTABLE_COMPUTER_PAUSE_MS": "0"}


def follow_the_guide(package):
    """Writes each file that the guide shows, and makes each change."""
    for name, kind, text in FILE_IN_THE_GUIDE.findall(GUIDE.read_text(encoding="utf-8")):
        path = package / name
        if kind == "diff":
            text = patched(path.read_text(encoding="utf-8"), text)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def patched(text, diff):
    for hunk in diff.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(x[1:] for x in lines if x[0] in kept) for kept in (" -", " +"))
        if text.count(old) != 1:
            sys.exit(f"The guide changes lines that are not there:\n{old}")
        text = text.replace(old, new)
    return text


@contextmanager
def serving(fairtable, folder):
    port = free_port()
    command = [fairtable, "serve", "--port", str(port)]
    server = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT)
    try:
        wait_until_healthy(server, f"http://127.0.0.1:{port}")
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def sign_up(page, site):
    page.goto(f"{site}/accounts/signup/")
    page.locator("[name=username]").fill("author")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    with page.expect_navigation():
        field.press("Enter")


def start_a_game(page, site, house_rule=None):
    page.goto(site)
    page.locator("#shelf").get_by_role("link", name="Trumps", exact=True).click()
    if house_rule:
        page.get_by_text("House rules").click()
        page.get_by_text(house_rule).click()
    page.get_by_role("button", name="Open the table").click()
    page.locator("#fill").click()
    page.get_by_role("button", name="Start the game").click()
    page.locator("#table[data-connection=open]").wait_for()


def play_to_the_end(page, moves):
    """`moves` selects the buttons that can be pressed now."""
    over, summary = "#sentence:has-text('The game is over')", ".kit-summary .button"
    while page.locator(f"{moves}, {over}").first.get_attribute("id") != "sentence":
        if page.locator(summary).count():
            page.locator(summary).click()
        page.locator(moves).first.press("Enter")


def check_the_finished_game(page, site):
    start_a_game(page, site, "A large bonus")
    play_to_the_end(page, ".kit-held[aria-disabled=false]")
    totals = page.locator(".kit-sheet tfoot td").all_inner_texts()
    if sum(map(int, totals)) != 3 * (5 + 5):
        sys.exit(f"Three rounds with the large bonus ended with the totals {totals}.")
    page.goto(f"{site}/games/trumps/")
    expect(page.locator("#rules")).to_contain_text("the last scores a bonus.")
    page.get_by_role("link", name="Learn by playing").click()
    for title in ("Lead low", "Trump it", "That is all"):
        page.locator(".kit-held.is-hinted").click()
        expect(page.locator("#coach-title")).to_have_text(title)

    french = page.context.browser.new_page(locale="fr")
    french.goto(f"{site}/learn/trumps/")
    expect(french.locator("body")).to_contain_text("La plus forte carte gagne.")


def main(folder, browser):
    fairtable, game = install_wheel(folder, oldest=False), folder / "trumps"

    def run(*arguments):
        subprocess.run([fairtable, *arguments], cwd=folder, env=ENVIRONMENT, check=True)

    def install_and_check():
        uv("pip", "install", "--python", folder / "environment", "--reinstall", game)
        run("checkgame", "trumps")

    page, errors = browser.new_page(reduced_motion="reduce"), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("response", lambda answer: answer.status >= 400 and errors.append(answer.url))
    run("newgame", "trumps", game)
    run(*OPEN_TO_ALL)
    install_and_check()
    with serving(fairtable, folder) as site:
        sign_up(page, site)
        start_a_game(page, site)
        play_to_the_end(page, ".plain-move[aria-disabled=false]")
        expect(page.locator("#log")).to_contain_text("author takes 1 match.")
        page.goto("about:blank")

    follow_the_guide(game / "fairtable_trumps")
    install_and_check()
    tests = [sys.executable, "-m", "pytest", "-q", "-p", "no:django"]
    subprocess.run(tests, cwd=game, env=ENVIRONMENT, check=True)
    with serving(fairtable, folder) as site:
        check_the_finished_game(page, site)
        page.goto("about:blank")
    if errors:
        sys.exit(f"The browser met errors: {errors}")
    print("The guide's game was played on the plain table, on its own, and in its lesson.")


if __name__ == "__main__":
    expect.set_options(timeout=30_000)
    with (
        tempfile.TemporaryDirectory(prefix="fairtable-game-") as scratch,
        sync_playwright() as tool,
    ):
        main(
            Path(scratch),
            tool.chromium.launch(executable_path=shutil.which("chromium-headless-shell")),
        )
