from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.challenges import actions, queries
from fairtable.challenges.jobs import play_strongly
from fairtable.foundation.web.site_address import for_sharing

SHOWN_OF_YESTERDAY = 3  # and the viewer


@open_to(Audience.MEMBER)
def challenge(request: MemberRequest, solo_game: str) -> HttpResponse:
    member, about = request.user, queries.offered_as(solo_game)
    if request.method == "POST":
        return redirect(actions.take_on(member, about.key))
    day = queries.today()
    attempt = queries.attempts_on(member, day.date).get(about.key)
    standings = queries.standings(about, day.date)
    yesterday = queries.standings(about, day.date - queries.DAY)
    playing = play_strongly.pending()
    context = {
        "about": about,
        "games": queries.offered(),
        "day": day,
        "attempt": attempt,
        "is_computer_playing": attempt and playing.filter(key=attempt.challenge_id).exists(),
        "standings": standings,
        "own": next((each for each in standings if each.member == member), None),
        "streak": queries.streak(member, day.date),
        "link": for_sharing(request, reverse("challenge", args=[about.key])),
        "yesterday": [
            each
            for place, each in enumerate(yesterday)
            if place < SHOWN_OF_YESTERDAY or each.member == member
        ],
    }
    return render(request, "challenges/challenge.html", context)
