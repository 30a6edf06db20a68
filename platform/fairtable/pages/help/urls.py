from django.urls import path

from fairtable.pages.help import views

urlpatterns = [
    path("help/", views.index, name="help"),
    path("help/<slug:slug>/", views.topic, name="help_topic"),
]
