from django.urls import path

from fairtable.pages.playback import views

urlpatterns = [
    path("tables/<slug:table_id>/replay/", views.replay, name="table_replay"),
    path("learn/acquire/", views.learn, name="learn_acquire"),
    path("learn/acquire/play/", views.play_lesson, name="learn_acquire_play"),
]
