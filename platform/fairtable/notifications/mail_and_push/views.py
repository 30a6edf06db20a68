from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from django.contrib import messages
from django.contrib.staticfiles import finders
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts import address_tokens
from accounts.actions import note_browser_language
from accounts.models import digest_of
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.durations import in_words
from fairtable.foundation.mail.queries import can_send_mail
from fairtable.foundation.refused import Refused
from fairtable.notifications.actions import choose_kinds
from fairtable.notifications.mail_and_push import actions, push, queries, wording
from fairtable.notifications.mail_and_push.forms import BELL, ChoicesForm, label_for
from fairtable.notifications.mail_and_push.models import Channel, Preferences, usual_delay


@open_to(Audience.SIGNED_IN)
def choices(request: MemberRequest) -> HttpResponse:
    member, sends_mail = request.user, can_send_mail()
    channels = list(Channel) if sends_mail else [Channel.PUSH]
    sent = request.POST if request.method == "POST" else None
    form = ChoicesForm(sent, member=member, channels=channels)
    if form.is_valid():
        with transaction.atomic():
            note_browser_language(member)
            choose_kinds(member, form.cleaned_data[BELL])
            actions.set_preferences(member, kinds=form.kinds_by_channel(), **form.timing())
        messages.success(request, _("Your choices are saved."))
        return redirect("notification_settings")
    preferences = queries.preferences_of(member)
    context = {
        "form": form,
        "sends_mail": sends_mail,
        "has_unsubscribed": preferences.mailing == Preferences.Mailing.NEVER,
        "delay": in_words(usual_delay()),
        "zone": preferences.zone.key,
        "push_key": push.public_key(),
        # The page finds its own device by the digest, and is told no other's address.
        "devices": [(each, digest_of(each.endpoint)) for each in queries.devices_of(member)],
    }
    return render(request, "alerts/settings.html", context)


@open_to(Audience.SIGNED_IN)
@require_POST
def add_device(request: MemberRequest) -> HttpResponse:
    """For `alert-settings.js`."""
    return _store_subscription(request, actions.add_device)


@open_to(Audience.SIGNED_IN)
@never_cache
def this_device(request: MemberRequest) -> HttpResponse:
    """For `service-worker.js`, which has no page from which to read the key and the token."""
    if request.method == "POST":
        return _store_subscription(request, actions.renew_device)
    is_on = queries.devices_in_session(request.user, request.session.session_key or "").exists()
    return JsonResponse({"is_on": is_on, "key": push.public_key(), "token": get_token(request)})


def _store_subscription(request: MemberRequest, store: Callable[..., object]) -> HttpResponse:
    subscription = {name: request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")}
    label = label_for(request.headers.get("User-Agent", ""))
    try:
        store(request.user, label=label, session_key=request.session.session_key, **subscription)
    except Refused as refusal:
        return JsonResponse(refusal.as_json(), status=refusal.status)
    note_browser_language(request.user)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@open_to(Audience.SIGNED_IN)
@require_POST
def remove_device(request: MemberRequest, device_id: int) -> HttpResponse:
    actions.remove_device(request.user, device_id)
    messages.success(request, _("That device gets no more alerts."))
    return redirect("notification_settings")


@open_to(Audience.SIGNED_IN)
@require_POST
def try_device(request: MemberRequest, device_id: int) -> HttpResponse:
    actions.try_device(request.user, device_id)
    messages.info(request, _("A test is on its way to that device."))
    return redirect("notification_settings")


@csrf_exempt  # a mail program posts here with no cookie (RFC 8058), and the token is the secret
@open_to(Audience.SECRET_HOLDER)
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, since mail scanners open every link."""
    member = address_tokens.holder_of(token, wording.UNSUBSCRIBING)
    if member is None:
        return render(request, "alerts/unsubscribe.html", status=HTTPStatus.NOT_FOUND)
    if request.method == "POST":
        actions.unsubscribe(member)
    is_done = queries.preferences_of(member).mailing == Preferences.Mailing.NEVER
    return render(request, "alerts/unsubscribe.html", {"member": member, "is_done": is_done})


@open_to(Audience.FRONT_DOOR)
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A static file's address changes with each release, which would end every subscription."""
    script = Path(str(finders.find("js/service-worker.js")))
    return HttpResponse(script.read_bytes(), content_type="text/javascript; charset=utf-8")
