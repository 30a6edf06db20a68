import orjson
from django.contrib import auth, messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.forms.passwords import ProofForm
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.pages.own_data.actions import delete_account
from fairtable.pages.own_data.export import everything_about

# Limit: Downloads of one's data | {DOWNLOADS}
DOWNLOADS = Rate(
    "own_data",
    most=10,
    seconds=3600,
    refusal=gettext_lazy(
        "You can download your data %(most)s times in %(period)s. Try again later."
    ),
)


@open_to(Audience.SIGNED_IN)
def own_data(request: MemberRequest) -> HttpResponse:
    form = ProofForm(request.POST or None, request=request)
    if form.is_valid():
        with refusal_shown_on(form):
            delete_account(request.user)
            auth.logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing."))
            return redirect("home")
    return render(request, "own_data/own_data.html", {"form": form})


@open_to(Audience.SIGNED_IN)
@never_cache
def download(request: MemberRequest) -> HttpResponse:
    DOWNLOADS.spend(request.user.pk)
    content = orjson.dumps(everything_about(request.user), default=str, option=orjson.OPT_INDENT_2)
    attachment = content_disposition_header(True, f"fairtable-{request.user.name}.json")
    return HttpResponse(
        content, content_type="application/json", headers={"Content-Disposition": attachment}
    )
