from django.urls import include, path

from fairtable.pages import (
    catalogue,
    help_pages,
    home,
    lesson,
    profiles,
    shell,
    supporters,
)
from fairtable.pages.own_data import views as own_data
from fairtable.pages.table import guests, replay, result, screen
from fairtable.pages.table import views as table

at_a_table = [
    path("", table.table, name="table"),
    path("result/", result.result, name="table_result"),
    path("rules/", table.rules, name="table_rules"),
    path("screen/", screen.screen, name="table_screen"),
    path("screen/until-rematch/", screen.until_rematch, name="screen_until_rematch"),
    path("record/", result.record, name="table_record"),
    path("replay/", replay.replay, name="table_replay"),
    path("picture.svg", screen.picture, name="table_picture"),
    path("board/", screen.live_board, name="table_live_board"),
    path("rematch/offer/", result.rematch_offer, name="rematch_offer"),
    path("review/", replay.ask, name="ask_for_review"),
    path("review/progress/", replay.progress, name="review_progress"),
    path("try-again/", replay.try_again, name="try_again"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("site.webmanifest", shell.manifest, name="manifest"),
    path("language/", shell.choose_language, name="choose_language"),
    path("lobby/tables/", home.part, name="lobby_tables"),
    path("lobby/calls/", home.calls, name="calls"),
    path("settings/blocked/", profiles.blocked_members, name="blocked_members"),
    path("players/<str:name>/block/", profiles.block, name="block"),
    path("players/<str:name>/unblock/", profiles.unblock, name="unblock"),
    path("players/", profiles.search, name="members"),
    path("players/<str:name>/", profiles.profile, name="profile"),
    path("leaderboards/", profiles.leaderboard, name="leaderboards"),
    path("leaderboards/<slug:game>/", profiles.leaderboard, name="leaderboard"),
    path("games/", catalogue.games, name="games"),
    path("games/<slug:key>/", catalogue.game, name="game"),
    path("open-a-table/", catalogue.open_table, name="open_table"),
    path("publishers/", catalogue.publishers, name="publishers"),
    path("settings/games/", catalogue.owner_games, name="owner_games"),
    path("settings/games/<slug:key>/options/", catalogue.owner_options, name="owner_options"),
    path("settings/games/<slug:key>/withdraw/", catalogue.withdraw, name="withdraw_game"),
    path("settings/games/<slug:key>/offer/", catalogue.offer, name="offer_game"),
    path("help/", help_pages.index, name="help"),
    path("help/<slug:slug>/", help_pages.topic, name="help_topic"),
    path("settings/data/", own_data.own_data, name="own_data"),
    path("settings/data/download/", own_data.download, name="download_own_data"),
    path("learn/<slug:key>/", lesson.learn, name="learn"),
    path("learn/<slug:key>/play/", lesson.play_lesson, name="play_lesson"),
    path("learn/<slug:key>/first-game/", lesson.first_game, name="first_game"),
    path("guest/", guests.home, name="guest_home"),
    path("guest/<slug:secret>/", guests.arrive, name="guest_link"),
    path("supporters/", supporters.supporters, name="supporters"),
    path("supporters/statistics/", supporters.statistics, name="supporter_statistics"),
    path("tables/<slug:table_id>/", include(at_a_table)),
]
