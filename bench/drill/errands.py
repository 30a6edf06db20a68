"""For each kind of job, what members do to bring it about, and what must then come of it.

Extras do these, each only once, and the checks of games leave their tables out.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any

from bench.drill.club import OWNER, TOURNAMENT, TURN_BASED, Club
from bench.drill.evidence import EXTRA
from bench.drill.site import SHORTEST_TURN_SECONDS
from bench.drill.traps import CROWD, SEATING

Errand = Callable[[], Awaitable[object]]

MOVES_TO_REVIEW = 24  # of random play, which leaves both with a mistake to make a puzzle of
SECONDS_BETWEEN_RESULTS = 0.3
FIRST, SECOND = 0, 1
PAUSE, CONCEDE = {"type": "pause"}, {"type": "concede"}


@dataclass
class Errands:
    club: Club
    _numbers: count = field(default_factory=count)

    def by_work(self) -> dict[str, Errand]:
        """By the job's name, or for a handler its event's."""
        game, tournament = self._game, partial(self._tournament, entrants=4)
        return {
            SEATING: partial(self._tournament, entrants=CROWD),
            "advance_tournament": tournament,
            "alert by mail": partial(self._turn, by_push=False),
            "alert by push": partial(self._turn, by_push=True),
            "challenge": self._challenge,
            "computer move": self._computer_move,
            "daily backup": self.club.back_up,
            "erase typed words": self._deletion,
            "invitation by mail": partial(self._letter, "invite"),
            "mail": partial(self._letter, "write_to"),
            "news for a group chat": tournament,
            "post to a group chat": self._old_post,
            "puzzles": self._puzzles,
            "review": self._review,
            "send backup": self.club.back_up,
            "trial push": self._trial_push,
            "wake for a backup": partial(self.club.do, "wake_as_a_backup_would"),
            "GameEnded": partial(game, (SECOND, CONCEDE), rings="result"),
            "GameEnded: count_result": tournament,
            "GameStarted": game,
            "HolidayChanged": self._holiday,
            "LinePosted": self._mention,
            "MailHeld": self._held_mail,
            "Nudged": partial(
                game, (SECOND, {"type": "nudge", "seat": FIRST}), rings="time_running_out"
            ),
            "PasswordChanged": self._new_password,
            "PlayerDeparted": self._departure,
            "ProposalFailed": partial(
                game, (FIRST, PAUSE), (SECOND, {"type": "decline"}), rings="table_news"
            ),
            "ProposalMade": partial(game, (SECOND, PAUSE), rings="table_news"),
            "ResumeAsked": partial(
                game,
                (FIRST, PAUSE),
                (SECOND, PAUSE),
                (SECOND, {"type": "resume"}),
                rings="table_news",
            ),
            "TableSetAside": self._failure_of_the_rules,
            "TimeRunningOut": self._dawdling,
            "TournamentAnnounced": tournament,
            "TournamentEnded": tournament,
            "TurnBegan": partial(game, rings="your_turn"),
            "VoidingChanged": self._voiding,
        }

    def for_work(self, name: str) -> Errand | None:
        known = self.by_work()
        return known.get(name) or known.get(name.partition(":")[0])

    async def extras(self, number: int, *, has_mail: bool = False) -> list[str]:
        names = [f"{EXTRA}{next(self._numbers):04}" for _ in range(number)]
        self.club.tokens |= await self.club.do("admit", names=names, has_mail=has_mail)
        return names

    async def seated(self, names: list[str], terms: Any = TURN_BASED) -> tuple[str, list[str]]:
        """A new game's id, and the names in turn order."""
        table_id = await self.club.start_game(terms, names)
        view = await self.club.ask(names[0], "GET", f"tables/{table_id}")
        return table_id, [seat["name"] for seat in view["seats"]]

    async def move_at_random(self, table_id: str, names: list[str]) -> None:
        for name in names:
            view = await self.club.ask(name, "GET", f"tables/{table_id}?moves=1")
            if view["moves"]:
                move = {"version": view["version"], "move": self.club.chance.choice(view["moves"])}
                await self.club.ask(name, "POST", f"tables/{table_id}/moves", move)
                return

    async def _game(self, *said: tuple[int, Any], rings: str = "") -> tuple[str, list[str]]:
        """`said` is by seat. `rings` is the kind of notification that the first seat must get."""
        table_id, names = await self.seated(await self.extras(2))
        for seat, message in said:
            await self.club.say(names[seat], table_id, message)
        if rings:
            await self._expect_bell(names[FIRST], rings)
        return table_id, names

    async def _expect_bell(self, name: str, kind: str) -> None:
        has_rung = partial(self.club.do, "has_heard", name=name, kind=kind)
        await self.club.expect(f"The {kind} notification of {name}", has_rung)

    async def _tournament(self, entrants: int) -> None:
        async def concede(table_id: str, names: list[str]) -> None:
            async with in_turn:
                await asyncio.sleep(SECONDS_BETWEEN_RESULTS)
                await self.club.say(names[0], table_id, CONCEDE)

        in_turn, terms = asyncio.Lock(), TOURNAMENT | {"speed": "week", "break_seconds": 1}
        await self.club.hold_tournament(terms, await self.extras(entrants), concede)

    async def _turn(self, *, by_push: bool) -> None:
        names = await self.extras(2, has_mail=not by_push)
        for name in names if by_push else []:
            await self.club.add_phone(name)
        table_id, (first, _second) = await self.seated(names)
        await self.club.expect(
            f"The alert of {first}", lambda: any(self.club.alerts_of(first, table_id).values())
        )

    async def _challenge(self) -> None:
        await self.club.do("renew_challenge")
        await self.club.ask(*await self.extras(1), "POST", "daily/allotments")

    async def _computer_move(self) -> None:
        (name,) = await self.extras(1)
        table_id = await self.club.start_game_with_a_computer(name, "normal")
        await self.move_at_random(table_id, [name])

    async def _deletion(self) -> None:
        terms = {"game": "categories", "rated": False}
        table_id, (name, _other) = await self.seated(await self.extras(2), terms)
        move = {"type": "answer", "answers": ["Secret"]}
        await self.club.say(name, table_id, {"type": "move", "version": 0, "move": move})
        await self.club.say(name, table_id, CONCEDE)
        await self.club.do("delete_account", name=name)

    async def _letter(self, deed: str) -> None:
        name = f"{EXTRA}{next(self._numbers):04}"
        await self.club.do(deed, name=name)
        mailbox = self.club.site.mailbox
        await self.club.expect(f"The letter to {name}", lambda: mailbox.count_about("", name))

    async def _held_mail(self) -> None:
        self.club.site.mailbox.refusals.append(535)  # the password is wrong
        sending = asyncio.create_task(self._letter("write_to"))
        await self._expect_bell(OWNER, "site_fault")
        await self.club.expect("The holding of the mail", partial(self.club.do, "mend_mail"))
        await sending

    async def _old_post(self) -> None:
        await self.club.do("post_as_an_earlier_release", text=(text := f"p{next(self._numbers)}p"))
        await self.club.expect_post(text)

    async def _review(self) -> list[str]:
        async def is_ready() -> bool:
            return "chances" in await self.club.ask(names[0], "GET", f"tables/{table_id}/review")

        table_id, names = await self.seated(await self.extras(2))
        for number in range(MOVES_TO_REVIEW):
            await self.move_at_random(table_id, names[:: -1 if number % 2 else 1])
        await self.club.say(names[0], table_id, CONCEDE)
        await self.club.expect(f"The review of table {table_id}", is_ready)
        return names

    async def _puzzles(self) -> None:
        async def are_found(name: str) -> bool:
            return not (await self.club.ask(name, "GET", "puzzles"))["is_searching"]

        for name in await self._review():
            await self.club.expect(f"The puzzles of {name}", partial(are_found, name))

    async def _trial_push(self) -> None:
        (name,) = await self.extras(1)
        await self.club.add_phone(name)
        await self.club.do("try_phone", name=name)
        await self.club.expect(f"The trial push to {name}", lambda: self.club.phones[name].messages)

    async def _holiday(self) -> None:
        table_id, (name, _other) = await self._game()
        await self.club.ask(name, "POST", "me/holiday", {"days": 1})
        await self.move_at_random(table_id, [name])  # which ends it

    async def _mention(self) -> None:
        table_id, (named, speaker) = await self._game()
        await self.club.say(speaker, table_id, {"type": "chat", "text": f"Good luck, @{named}"})
        await self._expect_bell(named, "mention")

    async def _new_password(self) -> None:
        async def is_gone() -> bool:
            return not await self.club.do("has_phone", name=name)

        (name,) = await self.extras(1)
        await self.club.add_phone(name)
        await self.club.do("change_password", name=name)
        await self.club.expect(f"The removal of the phone of {name}", is_gone)

    async def _departure(self) -> None:
        terms = TURN_BASED | {"game": "acquire", "stand_in": False}
        table_id, names = await self.seated(await self.extras(3), terms)
        await self.club.say(names[0], table_id, {"type": "leave"})

    async def _failure_of_the_rules(self) -> None:
        table_id, names = await self._game()
        await self.club.do("set_aside", table_id=table_id)
        await self._expect_bell(names[0], "site_fault")

    async def _dawdling(self) -> None:
        terms = {"game": "reversi", "pace": {"turn": SHORTEST_TURN_SECONDS, "reserve": 3600}}
        _table_id, names = await self.seated(await self.extras(2), terms)
        await self._expect_bell(names[FIRST], "time_running_out")

    async def _voiding(self) -> None:
        table_id, names = await self._game((SECOND, CONCEDE))
        await self.club.do("void", name=names[FIRST], table_id=table_id)
