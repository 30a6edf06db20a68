from django.urls import include, path

from fairtable.lobby import views

at_a_table = [
    path("join/", views.join, name="join_table"),
    path("side/", views.choose_side, name="choose_side"),
    path("leave/", views.leave, name="leave_table"),
    path("computer/", views.add_computer, name="add_computer"),
    path("seats/<int:seat_id>/remove/", views.remove_seat, name="remove_seat"),
    path("companions/", views.add_companion, name="add_companion"),
    path("companions/<int:seat_id>/remove/", views.remove_companion, name="remove_companion"),
    path("start/", views.start, name="start_table"),
    path("agree/", views.agree_to_play, name="agree_to_play"),
    path("confirm/", views.confirm, name="confirm_seat"),
    path("voice-call/", views.set_voice_call, name="set_voice_call"),
    path("guest-link/", views.make_link, name="make_guest_link"),
    path("guest-link/withdraw/", views.withdraw_link, name="withdraw_guest_link"),
    path("guests/<int:member_id>/send-away/", views.send_away, name="send_guest_away"),
    path("invite/", views.invite, name="invite_to_table"),
    path("accept/", views.join, name="accept_invitation"),
    path("decline/", views.decline, name="decline_invitation"),
    path("rematch/", views.rematch, name="rematch"),
]

urlpatterns = [path("tables/<slug:table_id>/", include(at_a_table))]
