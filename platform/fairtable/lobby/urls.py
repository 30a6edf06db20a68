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
]

urlpatterns = [path("tables/<slug:table_id>/", include(at_a_table))]
