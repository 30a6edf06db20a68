from fairtable.foundation.background.jobs import Queue, job
from fairtable.play import typed_moves
from fairtable.play.computers import moves
from fairtable.play.moving import loading, uptime
from fairtable.play.moving.faults import set_aside_on_failure
from fairtable.play.moving.storing import COMPUTER_MOVE_JOB


@job(COMPUTER_MOVE_JOB, queue=Queue.THINKING)
def computer_move(table_id: str, version: int) -> None:
    with set_aside_on_failure(table_id, uptime.now()):
        snapshot = loading.load(table_id)
        seats = snapshot.proceedings.seats
        if any(seats[seat].called_at_version <= version for seat in snapshot.computers_to_move()):
            moves.move_once(snapshot)


@job(typed_moves.ERASING_JOB)
def erase_typed_words(table_id: str) -> None:
    typed_moves.erase(table_id)
