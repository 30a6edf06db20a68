"""What a backup gives its finder, and how a restored site differs from the old one."""
# ruff: noqa: F811  (fixtures of another folder)

from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from accounts import joining
from accounts.models import ClubLink, Member
from fairtable.foundation.background.models import Job
from fairtable.foundation.mail import gate
from fairtable.hosting import startup
from fairtable.hosting.backup import encryption, making, restoring, stored
from fairtable.play.moving import uptime
from tests.notifications.conftest import new_reader, north, smtp  # noqa: F401
from tests.notifications.telling import DELAY, tell, wait
from tests.support.results import signed_in
from tests.support.site import session_cookie

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def saved(settings, tmp_path):
    """Where the backup goes."""
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    return tmp_path / "club.zip"


def run(*arguments):
    printed = StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


def restore(path, *options):
    """Over the test's own site, as if that were empty."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(startup, "claim_data_folder", lambda alone: True)
        call_command("flush", interactive=False, verbosity=0)
        return run("restore", path, *options)


def test_a_backup_holds_nothing_that_lets_its_finder_in(saved, smtp, north, client, settings):
    joining.make_club_link()
    joining.password_link(north)
    digest = north.links.get().digest
    north.set_password("a few unrelated words")
    north.save()
    client.post("/accounts/password/reset/", {"email": north.email})
    assert "password/reset/key" in str(Job.objects.get(name="mail").arguments)
    secrets = [
        session_cookie(north),
        settings.SECRET_KEY,
        ClubLink.objects.get().secret,
        digest,
        "password/reset/key",
    ]
    making.make(saved)
    with ZipFile(saved) as file:
        everything = b"".join(map(file.read, file.namelist())).decode()
    assert north.email in everything
    assert [secret for secret in secrets if secret in everything] == []


def test_an_encrypted_backup_is_restored_with_its_key_and_no_other(saved, new_member, tmp_path):
    new_member("north")
    making.make(saved)
    key, locked = encryption.new_key(), BytesIO()
    encryption.encrypt(BytesIO(saved.read_bytes()), locked, encryption.recipient_of(key))
    whole, key_file = locked.getvalue(), tmp_path / "key.txt"
    for content, typed, reason in [
        (whole, "", "needs the whole key"),
        (whole, encryption.new_key(), "not the key"),
        (whole[:-1], key, "damaged"),
        (whole[:60], key, "damaged"),
    ]:
        saved.write_bytes(content)
        key_file.write_text(typed)
        with pytest.raises(CommandError, match=reason):
            restore(saved, "--key", key_file)
    saved.write_bytes(whole)
    with pytest.raises(CommandError, match="Cannot read --key"):
        restore(saved, "--key", tmp_path / "absent")
    key_file.write_text(f"# made by age-keygen\n{key}\n")
    restore(saved, "--key", key_file)
    assert Member.objects.get().name == "north"


def test_a_trial_sends_nothing_until_its_owner_says_so(
    saved, smtp, north, new_member, settings, clock
):
    owner = new_member("boss", is_owner=True)
    tell(north, words="Before the backup")
    making.make(saved)
    settings.FAIRTABLE_URL = "http://trial.example"
    assert "will send no mail" in restore(saved)
    making.make(saved)  # the trial's own backup is no more the real site's
    assert "will send no mail" in restore(saved)
    wait(clock, seconds=DELAY)
    restoring.stop_watching_the_address()
    assert smtp.mails == []

    office = signed_in(owner)
    assert "sends no mail" in office.get("/owner/overview/").text
    assert "sends no mail" not in office.post("/owner/backups/allow-sending/", follow=True).text
    tell(north, table="two", words="After the owner's word")
    wait(clock, seconds=DELAY)
    assert [mail["Subject"] for mail in smtp.mails] == ["[Fairtable] After the owner's word"]


def test_at_its_own_address_a_restored_site_sends_and_may_move_later(
    saved, smtp, north, settings, clock
):
    tell(north)
    making.make(saved)
    assert "will send no mail" not in restore(saved)
    wait(clock, seconds=DELAY)
    assert len(smtp.mails) == 1
    restoring.stop_watching_the_address()
    settings.FAIRTABLE_URL = "https://moved.example"
    assert not gate.is_held()


@pytest.mark.parametrize("site", ["running", "about to be upgraded", "just stopped", "stopped"])
def test_games_with_secrets_or_dice_stay_rated_only_from_a_stopped_site(
    saved, new_game, clock, monkeypatch, site
):
    def while_the_backup_waits(seconds):
        clock.jump(seconds=seconds)
        if site == "running":
            uptime.beat()

    monkeypatch.setattr(making.time, "sleep", while_the_backup_waits)
    games = [new_game(2, game=key) for key in ("acquire", "backgammon", "reversi")]
    clock.advance(seconds=0, sweep=False)
    clock.jump(seconds=0 if site in ("running", "just stopped") else 60)
    if site == "about to be upgraded":
        saved = stored.make(stored.Occasion.UPGRADE).path
    else:
        run("backup", saved)
    restore(saved)
    is_trusted = "stopped" in site
    views = [game.view(game.players[0]) for game in games]
    assert [view["rated"] for view in views] == [is_trusted, is_trusted, True]
    assert [view["free_to_leave"] for view in views] == [not is_trusted, not is_trusted, False]
    assert any("restored from a backup" in line for line in games[0].log()) != is_trusted
