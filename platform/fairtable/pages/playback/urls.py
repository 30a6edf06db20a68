from django.urls import path

from fairtable.pages.playback import views

urlpatterns = [
    path("tables/<slug:table_id>/replay/", views.replay, name="table_replay"),
    path("learn/<slug:key>/", views.learn, name="learn"),
    path("learn/<slug:key>/play/", views.play_lesson, name="play_lesson"),
]
