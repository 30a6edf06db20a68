from django.urls import include, path

from fairtable.lobby.views import join
from fairtable.pages import shell
from fairtable.pages.catalogue import opening
from fairtable.pages.catalogue import views as catalogue
from fairtable.pages.help import views as help_pages
from fairtable.pages.home import views as home
from fairtable.pages.own_data import views as own_data
from fairtable.pages.playback import live_board, picture
from fairtable.pages.playback import views as playback
from fairtable.pages.players import blocks
from fairtable.pages.players import views as players
from fairtable.pages.review import views as review
from fairtable.pages.supporters import views as supporters
from fairtable.pages.table import guests, invitations, result, screen
from fairtable.pages.table import views as table

at_a_table = [
    path("", table.table, name="table"),
    path("result/", result.result, name="table_result"),
    path("rules/", table.rules, name="table_rules"),
    path("screen/", screen.screen, name="table_screen"),
    path("screen/until-rematch/", screen.until_rematch, name="screen_until_rematch"),
    path("voice-call/", table.set_voice_call, name="set_voice_call"),
    path("guest-link/", guests.make_link, name="make_guest_link"),
    path("guest-link/withdraw/", guests.withdraw_link, name="withdraw_guest_link"),
    path("guests/<int:member_id>/send-away/", guests.send_away, name="send_guest_away"),
    path("record/", result.record, name="table_record"),
    path("replay/", playback.replay, name="table_replay"),
    path("picture.svg", picture.picture, name="table_picture"),
    path("board/", live_board.live_board, name="table_live_board"),
    path("invite/", invitations.invite, name="invite_to_table"),
    path("accept/", join, name="accept_invitation"),
    path("decline/", invitations.decline, name="decline_invitation"),
    path("rematch/", invitations.rematch, name="rematch"),
    path("rematch/offer/", invitations.rematch_offer, name="rematch_offer"),
    path("review/", review.ask, name="ask_for_review"),
    path("review/progress/", review.progress, name="review_progress"),
    path("try-again/", review.try_again, name="try_again"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("site.webmanifest", shell.manifest, name="manifest"),
    path("language/", shell.choose_language, name="choose_language"),
    path("lobby/tables/", home.part, name="lobby_tables"),
    path("lobby/calls/", home.calls, name="calls"),
    path("settings/blocked/", blocks.blocked_members, name="blocked_members"),
    path("players/<str:name>/block/", blocks.block, name="block"),
    path("players/<str:name>/unblock/", blocks.unblock, name="unblock"),
    path("players/", players.search, name="members"),
    path("players/<str:name>/", players.profile, name="profile"),
    path("leaderboards/", players.leaderboard, name="leaderboards"),
    path("leaderboards/<slug:game>/", players.leaderboard, name="leaderboard"),
    path("games/", catalogue.games, name="games"),
    path("games/<slug:key>/", catalogue.game, name="game"),
    path("open-a-table/", opening.open_table, name="open_table"),
    path("publishers/", catalogue.publishers, name="publishers"),
    path("settings/games/", catalogue.owner_games, name="owner_games"),
    path("settings/games/<slug:key>/options/", catalogue.owner_options, name="owner_options"),
    path("settings/games/<slug:key>/withdraw/", catalogue.withdraw, name="withdraw_game"),
    path("settings/games/<slug:key>/offer/", catalogue.offer, name="offer_game"),
    path("help/", help_pages.index, name="help"),
    path("help/<slug:slug>/", help_pages.topic, name="help_topic"),
    path("settings/data/", own_data.own_data, name="own_data"),
    path("settings/data/download/", own_data.download, name="download_own_data"),
    path("learn/<slug:key>/", playback.learn, name="learn"),
    path("learn/<slug:key>/play/", playback.play_lesson, name="play_lesson"),
    path("learn/<slug:key>/first-game/", playback.first_game, name="first_game"),
    path("guest/", guests.home, name="guest_home"),
    path("guest/<slug:secret>/", guests.arrive, name="guest_link"),
    path("supporters/", supporters.supporters, name="supporters"),
    path("supporters/statistics/", supporters.statistics, name="supporter_statistics"),
    path("tables/<slug:table_id>/", include(at_a_table)),
]
