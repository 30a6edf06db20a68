"""A well-used site whose members all have the longest and widest names."""

from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import urlsplit

from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts import actions as accounts
from accounts import joining, providers
from accounts.address_tokens import token_for
from accounts.confirming import PURPOSE
from accounts.joining import make_club_link, welcome_link
from accounts.models import ClubLink, Member
from accounts.names import MAX_LENGTH
from fairtable.club.member_list import importing
from fairtable.club.models import Announcement, Page
from fairtable.club.views import restoring
from fairtable.coach.models import Assessment
from fairtable.demo import playing
from fairtable.demo.furnishing import furnish
from fairtable.hosting.offsite import actions as offsite
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions.blocking import block
from fairtable.lobby.actions.companions import add_companion
from fairtable.meetings.models import Meeting
from fairtable.moderation.actions import blacklisting
from fairtable.moderation.models import Appeal, Case
from fairtable.notifications.mail_and_push.wording import UNSUBSCRIBING, answering
from fairtable.play import actions as play
from fairtable.play_log.models import Play
from fairtable.ratings.models import RANKED_FROM_GAMES
from fairtable.tables import history
from fairtable.tables.models import Table, TableState
from fairtable.talk.bugs.models import Bug
from fairtable.talk.conversations import actions as messages
from fairtable.tournaments.actions import mixing
from fairtable.tournaments.models import Season, Tournament
from games.tools.registry import GAMES
from tests.accessibility.visit import Visit
from tests.support.games import Game
from tests.support.tournaments import Contest

PASSWORD = "a few unrelated words"
BLACKLISTED = "203.0.113.9"


class Club:
    def __init__(self, evenings):
        cast = self.cast = furnish(PASSWORD, evenings)
        self.member, self.others = cast.member, cast.regulars[:5]
        self.sanctioned = cast["token"]
        self.guarded = accounts.create_member("guarded", password=PASSWORD)
        TOTP.activate(self.guarded, generate_totp_secret())
        RecoveryCodes.activate(self.guarded)
        self.passwordless = self._with_a_provider()
        offsite.make_key(cast.owner)
        accounts.change_site(donation_url="https://club.example/give")
        accounts.make_supporter(self.member, timedelta(days=30))
        accounts.create_token(self.member, "A bot")
        block(self.member, cast["spinner"])
        blacklisting.blacklist(
            cast.moderator, BLACKLISTED, "other", "Spam.", own_address="127.0.0.1"
        )
        messages.send(self.others[0], self.member, "W" * 100)  # before Werewolf forbids it
        self.finished = self._one_finished_of_each_game()
        self._reach_the_leaderboard()
        self.playing = [self._at_the_members_turn(game).id for game in GAMES]
        self.playing.append(self._on_one_device())
        self.just_ended = self._just_ended()
        self.open = playing.gather(
            [self.member, *self.others[:4]], lobby.TableRequest("acquire", 6)
        )
        self.closed = playing.gather([self.member], lobby.TableRequest("reversi", 2))
        lobby.leave(self.member, self.closed.id)
        self.newcomer = accounts.create_member(
            "newcomer", email=f"{'w' * 40}@club.example", has_joined=False
        )
        self.member_list = importing.keep_upload(b"Name,Email\nAnn Lee,a@club.example\nBob,b@")
        self.tournaments = self._tournaments()
        self.puzzle = self._puzzle()
        self.visit = Visit(self.member)
        self._lengthen_names()

    def samples(self):
        """What stands for each parameter of a route."""
        return {
            "table_id": self.just_ended,
            "name": self.others[0].name,
            "member_id": self.others[0].pk,
            "key": "acquire",
            "game": "reversi",
            "slug": "signs",
            "solo_game": "yatzy",
            "puzzle_id": self.puzzle.pk,
            "list_id": self.member_list.pk,
            "announcement_id": Announcement.objects.earliest("pk").pk,
            "page_id": Page.objects.earliest("pk").pk,
            "place": "lobby",
            "provider_id": "openid",
            "tournament_id": self.tournaments[0].id,
            "round_table_id": self.tournaments[0].seated_rounds.first().tables.first().pk,
            "entry_id": self.tournaments[0].entries.first().pk,
            "season_id": Season.objects.get().pk,
            "meeting_id": Meeting.objects.latest("last_at").id,
            "game_id": self.tournaments[0].games.first().pk,
            "play_id": Play.objects.filter(logged_by=self.member).latest("pk").pk,
            "title_id": Play.objects.earliest("pk").title_id,
            "bug_id": Bug.objects.earliest("pk").pk,
            "case_id": Case.objects.filter(decided_at=None).earliest("pk").pk,
            "appeal_id": Appeal.objects.get().pk,
            "sanction_id": Appeal.objects.get().sanction_id,
            "uidb36": user_pk_to_url_str(self.cast.regulars[-1]),
        }

    def one_use_links(self):
        forgetful = self.cast.regulars[-1]
        accounts.set_email(forgetful, f"{'w' * 60}@club.example")
        links = [joining.invitation_link(), joining.password_link(forgetful)]
        key = f"{user_pk_to_url_str(forgetful)}-{default_token_generator.make_token(forgetful)}"
        for route, purpose in (("confirm_email", PURPOSE), ("unsubscribe", UNSUBSCRIBING)):
            links.append(reverse(route, args=[token_for(forgetful, purpose)]))
        meeting = Meeting.objects.latest("last_at").get_absolute_url()
        links.append(f"{meeting}answer/{token_for(forgetful, answering(meeting))}/")
        links.append(welcome_link(self.newcomer))
        make_club_link()
        links.append(reverse("club_link", args=[ClubLink.objects.get().secret]))
        return [*(urlsplit(link).path for link in links), f"/accounts/password/reset/key/{key}/"]

    def first_pages(self):
        """By path. They exist only while the site has no owner, or no member at all."""
        nobody = SimpleNamespace(objects=Member.objects.none())
        with transaction.atomic(), patch.object(restoring, "Member", nobody):
            Member.objects.update(is_owner=False)
            link = urlsplit(joining.owner_link()).path
            answers = {to: Client().get(link + to) for to in ("", "restore/", "restore/bucket/")}
            transaction.set_rollback(True)
        assert {answer.status_code for answer in answers.values()} == {200}
        return {link + to: answer.text for to, answer in answers.items()}

    def people(self):
        signing_in = Client()
        signing_in.post("/accounts/login/", {"login": self.guarded.name, "password": PASSWORD})
        return {
            "member": signed_in(self.member),
            "moderator": signed_in(self.cast.moderator),
            "owner": signed_in(self.cast.owner),
            "visitor": Client(),
            "guest": self.visit.client,
            "with two factors": signed_in(self.guarded),
            "asked for a code": signing_in,
            "sanctioned": signed_in(self.sanctioned),
            "without a password": signed_in(self.passwordless),
        }

    def _with_a_provider(self):
        """A member who has no other way in. Nothing is asked of the provider."""
        for key in ("google", "discord"):
            providers.turn_on(key, client_id="club", secret="a secret")
        member = accounts.create_member("linked")
        label = {"label": f"{'w' * 40}@club.example"}
        for linked in (member, self.member):
            linked.socialaccount_set.create(provider="google", uid=linked.name, extra_data=label)
        return member

    def _tournaments(self):
        """The demo's mixed night, then its others, a knockout, and a seating not yet published."""
        mixed = Tournament.objects.get(format="mixed")
        mixing.propose(self.cast.owner, mixed.id)
        demos = [mixed, *Tournament.objects.exclude(pk=mixed.pk).order_by("-state")]
        players, widest = [self.member, *self.others], {"name": "W" * 80, "table_size": 3}
        cup = Contest(self.cast.owner, players, format="knockout", **widest).start()
        cup.play_round()
        cup.type_result(cup.card.rounds[0].tables[0], reason="W" * 100)
        unseen = Contest(self.cast.owner, players, previews_seating=True, **widest).start()
        return [*demos, cup.tournament, unseen.tournament]

    def _puzzle(self):
        """At the member's first move of a game. No search is run for it."""
        seat = self.member.seats.get(table=self.just_ended)
        version = [mover for mover, _move in history.moves(seat.table)].index(seat.number)
        mistakes = [{"type": "place", "stage": 0}]
        assessment = Assessment.objects.create(seat=seat, lost=0.3, mistakes=mistakes)
        state = list(history.positions(seat.table))[version]
        better = seat.table.rules.legal_moves(state, seat.number)[-1]
        found = {"loss": 0.3, "noise": 0, "better": better, "words": "W", "better_words": "B"}
        return assessment.puzzles.create(version=version, loss=0.3, second_look=found)

    def _one_finished_of_each_game(self):
        finished = Table.objects.filter(state=TableState.FINISHED).order_by("-ended_at")
        for key in GAMES.keys() - set(finished.values_list("game", flat=True)):
            play.concede(self.member, self._at_the_members_turn(key).id)
        tables = {table.game: table for table in finished}
        assert tables.keys() == GAMES.keys()
        return list(tables.values())

    def _reach_the_leaderboard(self):
        for _game in range(RANKED_FROM_GAMES):
            play.concede(self.others[0], Game([self.member, self.others[0]], game="reversi").id)

    def _at_the_members_turn(self, key):
        seats = GAMES[key].about.players[-1]
        game = Game([self.member, *self.others[: seats - 1]], game=key, speed="slow")
        moves = 0 if key == "werewolf" else 30  # by then the member could be out
        while game.snapshot.version < moves or game.mover != self.member:
            game.move()
        return game

    def _on_one_device(self):
        """Its holder finds it covered. Its log has a move that was taken back."""
        table = playing.gather([self.member], lobby.TableRequest("liars-dice", 2))
        add_companion(self.member, table.id, "W" * MAX_LENGTH)
        lobby.start(self.member, table.id)
        play.move(self.member, table.id, 0, {"type": "bid", "count": 1, "face": 2})
        play.take_back(self.member, table.id)
        return table.id

    def at_each_decision_of_acquire(self):
        """The deal is one in which computer players come to all of them."""
        with patch.object(play, "secrets", SimpleNamespace(token_hex=lambda size: "8")):
            for phase in ("buy", "found", "survivor", "next_defunct", "dispose"):
                game = Game([self.member, *self.others], speed="none")
                while not _waits_at(phase, game.view()["game"]):
                    game.move()
                yield game.id, signed_in(game.mover)

    def _just_ended(self):
        """Its thumbs are still to be given."""
        game = Game([self.member, *self.others])
        game.play_to_the_end()
        return game.id

    def _lengthen_names(self):
        everyone = [self.member, self.cast.moderator, self.cast.owner, *self.cast.regulars]
        for member in everyone:
            member.refresh_from_db()
            member.name = member.name.replace("sample", "").strip("_").ljust(MAX_LENGTH, "W")
            member.save()


def _waits_at(phase, view):
    """With no chain on the board there is nothing to buy, and the page ends the turn itself."""
    return view["phase"] == phase and (phase != "buy" or any(c["size"] for c in view["chains"]))


def signed_in(member):
    """So lately that no page asks for the password again."""
    client = Client()
    client.force_login(member)
    client.post("/accounts/confirm/", {"password": PASSWORD})
    session = client.session
    for record in session.get(AUTHENTICATION_METHODS_SESSION_KEY, ()):
        record["at"] += 3600
    session.save()
    return client
