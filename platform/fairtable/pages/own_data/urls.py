from django.urls import path

from fairtable.pages.own_data import views

urlpatterns = [
    path("settings/data/", views.own_data, name="own_data"),
    path("settings/data/download/", views.download, name="download_own_data"),
]
