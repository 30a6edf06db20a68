from django.urls import path

from fairtable.pages.catalogue import views

urlpatterns = [
    path("games/", views.games, name="games"),
    path("games/<slug:key>/", views.game, name="game"),
    path("games/<slug:key>/now/", views.game_now, name="game_now"),
    path("publishers/", views.publishers, name="publishers"),
    path("settings/games/", views.owner_games, name="owner_games"),
    path("settings/games/<slug:key>/options/", views.owner_options, name="owner_options"),
    path("settings/games/<slug:key>/withdraw/", views.withdraw, name="withdraw_game"),
    path("settings/games/<slug:key>/offer/", views.offer, name="offer_game"),
]
