from django.urls import include, path, re_path

from fairtable.api import api, no_such_route
from fairtable.health import healthz
from fairtable.monitoring import metrics

urlpatterns = [
    path("healthz", healthz),
    path("metrics", metrics),
    path("api/", api.urls),
    re_path(r"^api/", no_such_route),
    path("", include("accounts.urls")),
    path("", include("fairtable.lobby.urls")),
    path("", include("reputation.urls")),
    path("", include("fairtable.notifications.urls")),
    path("", include("fairtable.chat.urls")),
    path("", include("fairtable.friends.urls")),
    path("", include("fairtable.bugs.urls")),
    path("", include("fairtable.moderation.urls")),
    path("", include("fairtable.pages.players.urls")),
    path("", include("fairtable.pages.catalogue.urls")),
    path("", include("fairtable.pages.help.urls")),
    path("", include("fairtable.pages.own_data.urls")),
    path("", include("fairtable.pages.playback.urls")),
    path("", include("fairtable.pages.invitations.urls")),
    path("", include("fairtable.pages.club.urls")),
    path("", include("fairtable.pages.urls")),
]

handler500 = "fairtable.core.refusals.server_error"
