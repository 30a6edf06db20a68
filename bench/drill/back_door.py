"""The site's routes, and one more: `/drill/NAME` does what only a page offers, or a day's wait.

Each calls the site's own actions, inside a web process, and is safe to repeat.
"""

import json
from datetime import timedelta
from typing import Any

from django.core.mail import send_mail
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from accounts import actions as accounts
from accounts.models import Member
from fairtable import urls
from fairtable.challenges.jobs import play_strongly
from fairtable.challenges.models import Challenge
from fairtable.club import invitations
from fairtable.club import jobs as club_jobs
from fairtable.club.group_chats import actions as group_chats
from fairtable.club.models import GroupChat, News
from fairtable.foundation.background.jobs import KINDS
from fairtable.foundation.background.models import Job
from fairtable.foundation.mail import faults as mail_faults
from fairtable.foundation.mail.models import AccountFault
from fairtable.hosting.backup import making, stored
from fairtable.hosting.offsite import actions as offsite
from fairtable.hosting.offsite.jobs import ask_for_daily_backup
from fairtable.hosting.offsite.models import Bucket
from fairtable.notifications.mail_and_push import actions as alerts
from fairtable.notifications.mail_and_push.push import public_key
from fairtable.pages.own_data.actions import delete_account
from fairtable.play.moving import faults, uptime
from fairtable.presence.models import Presence
from fairtable.ratings.actions import void_games
from fairtable.wiring import event_handlers


class Deeds:
    def set_up(self, chat: str, bucket: dict[str, str]) -> dict[str, Any]:
        owner = accounts.create_member("founder", is_owner=True)
        Member.objects.filter(pk=owner.pk).update(joined_at=F("joined_at") - timedelta(days=2))
        group_chats.add(chat, [News.TOURNAMENTS])
        key = offsite.make_key(owner)
        offsite.save_bucket(owner, Bucket(**bucket))
        event_handlers.load()
        token = accounts.create_token(owner, "drill")
        return {"token": token, "backup_key": key, "push_key": public_key(), "jobs": sorted(KINDS)}

    @transaction.atomic
    def admit(self, names: list[str], *, has_mail: bool) -> dict[str, str]:
        """Their tokens."""
        for name in {*names} - {*Member.objects.values_list("name", flat=True)}:
            email = f"{name}@club.example" if has_mail else ""
            accounts.confirm_email(accounts.create_member(name, email=email))
        return {name: accounts.create_token(_member(name), "drill") for name in names}

    def add_phone(self, name: str, subscription: dict[str, str]) -> None:
        alerts.add_device(_member(name), **subscription, label="Phone", session_key="")

    def try_phone(self, name: str) -> None:
        alerts.try_device(member := _member(name), member.devices.get().pk)

    def has_phone(self, name: str) -> bool:
        return _member(name).devices.exists()

    def has_heard(self, name: str, kind: str) -> bool:
        return _member(name).notifications.filter(kind=kind).exists()

    def write_to(self, name: str) -> None:
        send_mail("A letter", "From the drill.", None, [f"{name}@club.example"])

    def invite(self, name: str) -> None:
        invited = Member.objects.filter(name=name)
        if not invited.exists():
            accounts.create_member(name, email=f"{name}@club.example", has_joined=False)
        invitations.send_by_mail(invited)

    def mend_mail(self) -> bool:
        """As when the owner gives a new password. False until the mail has been held."""
        is_held = AccountFault.objects.exists()
        mail_faults.end()
        return is_held

    def post_as_an_earlier_release(self, text: str) -> None:
        club_jobs.post.enqueue(chat_id=GroupChat.objects.get().pk, text=text, url="/")

    def change_password(self, name: str) -> None:
        for password in ("the first one", "the second one"):
            accounts.set_password(_member(name), password)

    def delete_account(self, name: str) -> None:
        for member in Member.objects.filter(name=name):
            delete_account(member)

    def void(self, name: str, table_id: str) -> None:
        void_games(_member(name), [table_id])

    def set_aside(self, table_id: str) -> None:
        faults.set_aside(table_id, uptime.now())

    def renew_challenge(self) -> None:
        """The strong player tries a challenge once, and there is one a day."""
        for challenge in Challenge.objects.exclude(strong_score=None)[:1]:
            Challenge.objects.filter(pk=challenge.pk).update(strong_score=None)
            play_strongly.enqueue(key=str(challenge.pk), challenge_id=challenge.pk)

    def let_everyone_go(self) -> None:
        Presence.objects.all().delete()

    def let_a_day_pass(self) -> None:
        for backup in stored.backups(stored.Occasion.DAILY):
            backup.path.unlink(missing_ok=True)
        ask_for_daily_backup()

    def wake_as_a_backup_would(self) -> None:
        KINDS[making.WAKING_JOB].enqueue()

    def has_work(self) -> bool:
        return Job.objects.filter(failed_at=None).exists()


def _member(name: str) -> Member:
    return Member.objects.get(name=name)


@csrf_exempt
def _do(request: HttpRequest, deed: str) -> JsonResponse:
    return JsonResponse(getattr(Deeds(), deed)(**json.loads(request.body)), safe=False)


urlpatterns = [path("drill/<deed>", _do), *urls.urlpatterns]
handler500 = urls.handler500
