from django.urls import path

from fairtable.pages.players import blocks, views

urlpatterns = [
    path("settings/blocked/", blocks.blocked_members, name="blocked_members"),
    path("players/<str:name>/block/", blocks.block, name="block"),
    path("players/<str:name>/unblock/", blocks.unblock, name="unblock"),
    path("players/", views.search, name="members"),
    path("players/<str:name>/", views.profile, name="profile"),
    path("leaderboards/", views.leaderboard, name="leaderboards"),
    path("leaderboards/<slug:game>/", views.leaderboard, name="leaderboard"),
]
