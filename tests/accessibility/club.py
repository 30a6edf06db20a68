"""A well-used site whose members all have the longest and widest names."""

import time
from datetime import timedelta
from urllib.parse import urlsplit

from allauth.account.forms import default_token_generator
from allauth.account.internal.flows.login import AUTHENTICATION_METHODS_SESSION_KEY
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client

from accounts import actions as accounts
from accounts.models import Member, OneUseLink
from accounts.names import MAX_LENGTH
from fairtable.bugs.models import Bug
from fairtable.demo import playing
from fairtable.demo.furnishing import furnish
from fairtable.lobby import actions as lobby
from fairtable.matches.models import Table, TableState
from fairtable.moderation import actions as desk
from fairtable.moderation.models import Appeal, Case
from games.registry import GAMES
from reputation.actions import avoid
from tests.support.games import Game

PASSWORD = "a few unrelated words"
BLACKLISTED = "203.0.113.9"


class Club:
    def __init__(self):
        cast = self.cast = furnish(PASSWORD, evenings=1)
        self.member, self.others = cast.member, cast.regulars[:5]
        self.sanctioned = cast["token"]
        self.guarded = accounts.create_member("guarded", password=PASSWORD)
        TOTP.activate(self.guarded, generate_totp_secret())
        RecoveryCodes.activate(self.guarded)
        accounts.change_site(donation_url="https://club.example/give")
        accounts.grant_club(self.member, timedelta(days=30))
        accounts.create_token(self.member, "A bot")
        avoid(self.member, cast["spinner"])
        desk.blacklist(cast.moderator, BLACKLISTED, "other", "Spam.", own_address="127.0.0.1")
        self.finished = [self._first_finished(game) for game in GAMES]
        self.playing = [self._at_the_members_turn(game).id for game in GAMES]
        self.just_ended = self._just_ended()
        self.open = playing.gather([self.member, *self.others[:4]], lobby.TableRequest("acquire", 6))
        self.closed = playing.gather([self.member], lobby.TableRequest("reversi", 2))
        lobby.leave(self.member, self.closed.id)
        self._lengthen_names()

    def samples(self):
        """What stands for each parameter of a route."""
        return {
            "table_id": self.just_ended,
            "name": self.others[0].name,
            "member_id": self.others[0].pk,
            "key": "acquire",
            "game": "acquire",
            "slug": "signs",
            "place": "lobby",
            "bug_id": Bug.objects.earliest("pk").pk,
            "case_id": Case.objects.filter(decided_at=None).earliest("pk").pk,
            "appeal_id": Appeal.objects.get().pk,
            "sanction_id": Appeal.objects.get().sanction_id,
            "uidb36": user_pk_to_url_str(self.cast.regulars[-1]),
        }

    def one_use_links(self):
        """The owner's link exists only while there is no owner, so the one here is made over."""
        owner = accounts.invitation_link().replace("/invitation/", "/owner/")
        OneUseLink.objects.update(purpose=OneUseLink.Purpose.OWNER)
        forgetful = self.cast.regulars[-1]
        links = [owner, accounts.invitation_link(), accounts.password_link(forgetful)]
        key = f"{user_pk_to_url_str(forgetful)}-{default_token_generator.make_token(forgetful)}"
        return [*(urlsplit(link).path for link in links), f"/accounts/password/reset/key/{key}/"]

    def people(self):
        signing_in = Client()
        signing_in.post("/accounts/login/", {"login": self.guarded.name, "password": PASSWORD})
        return {
            "member": _signed_in(self.member),
            "moderator": _signed_in(self.cast.moderator),
            "owner": _signed_in(self.cast.owner),
            "visitor": Client(),
            "with two factors": _signed_in(self.guarded),
            "asked for a code": signing_in,
            "sanctioned": _signed_in(self.sanctioned),
        }

    def _first_finished(self, game):
        return Table.objects.filter(game=game, state=TableState.FINISHED).earliest("ended_at").id

    def _at_the_members_turn(self, key):
        seats = GAMES[key].about.players[-1]
        game = Game([self.member, *self.others[: seats - 1]], game=key, speed="slow")
        while game.round.version < 30 or game.mover != self.member:
            game.move()
        return game

    def _just_ended(self):
        """Its thumbs are still to be given."""
        game = Game([self.member, *self.others])
        game.play_to_the_end()
        return game.id

    def _lengthen_names(self):
        everyone = [self.member, self.cast.moderator, self.cast.owner, *self.cast.regulars]
        for member in everyone:
            member.name = member.name.removeprefix("sample_").ljust(MAX_LENGTH, "W")
            Member.objects.filter(pk=member.pk).update(name=member.name)


def _signed_in(member):
    """So lately that no page asks for the password again."""
    client = Client()
    client.force_login(member)
    session = client.session
    session[AUTHENTICATION_METHODS_SESSION_KEY] = [{"method": "password", "at": time.time() + 3600}]
    session.save()
    return client
