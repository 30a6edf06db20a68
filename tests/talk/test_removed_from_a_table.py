from fairtable.lobby import actions as lobby
from fairtable.talk.chat.actions import post_line
from fairtable.talk.chat.queries import deaf_to, visible_line
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import signed_in


def test_someone_whom_the_host_removed_neither_reads_nor_writes_the_chat(new_member):
    host, guest = new_member(), new_member()
    table = lobby.open_table(host, lobby.TableRequest("acquire", 4, private=True))
    lobby.join(guest, table.id)
    post_line(guest, table.id, "Hello")
    lobby.remove_seat(host, table.id, table.seats.get(member=guest).pk)
    line = post_line(host, table.id, f"Good riddance, @{guest.name}")
    run_jobs()

    assert deaf_to(line) == [guest.pk]
    assert not guest.notifications.filter(kind="mention").exists()
    for path in (table.get_absolute_url(), f"/chat/{table.id}/", f"/chat/{table.id}/lines/"):
        assert "Good riddance" in signed_in(host).get(path).text
        assert "Good riddance" not in signed_in(guest).get(path).text
    assert "its chat is closed to you" in signed_in(guest).get(table.get_absolute_url()).text
    with refused("spectator"):
        post_line(guest, table.id, "Let me back in")
    with refused("no_line"):
        visible_line(line.pk, guest, table.id)
