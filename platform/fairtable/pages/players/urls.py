from django.urls import path

from fairtable.pages.players import views

urlpatterns = [
    path("players/", views.search, name="members"),
    path("players/<str:name>/", views.profile, name="profile"),
    path("leaderboards/", views.leaderboard, name="leaderboards"),
    path("leaderboards/<slug:game>/", views.leaderboard, name="leaderboard"),
]
