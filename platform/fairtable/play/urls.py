from django.urls import path

from fairtable.play.turn_based import views

urlpatterns = [
    path("settings/moves/", views.move_preferences, name="move_preferences"),
    path("settings/holiday/", views.holiday, name="holiday"),
    path("settings/holiday/end/", views.end_holiday, name="end_holiday"),
]
