from django.urls import include, path, re_path

from fairtable.hosting.monitoring import healthz, metrics
from fairtable.pages import shell
from fairtable.wiring.api import api, no_such_route

urlpatterns = [
    path("healthz", healthz),
    path("metrics", metrics),
    path("notifications/bell/", shell.bell, name="bell"),
    path("api/", api.urls),
    re_path(r"^api/", no_such_route),
    path("", include("accounts.urls")),
    path("", include("fairtable.lobby.urls")),
    path("", include("fairtable.play.urls")),
    path("", include("reputation.urls")),
    path("", include("fairtable.notifications.urls")),
    path("", include("fairtable.talk.urls")),
    path("", include("fairtable.challenges.urls")),
    path("", include("fairtable.coach.urls")),
    path("", include("fairtable.play_log.urls")),
    path("", include("fairtable.tournaments.urls")),
    path("", include("fairtable.meetings.urls")),
    path("", include("fairtable.moderation.urls")),
    path("", include("fairtable.club.urls")),
    path("", include("fairtable.pages.urls")),
]

handler400 = "fairtable.foundation.web.error_pages.bad_request"
handler500 = "fairtable.foundation.web.error_pages.server_error"
