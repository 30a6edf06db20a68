from django.urls import path

from fairtable.pages.supporters import views

urlpatterns = [
    path("club/", views.club, name="club"),
    path("club/statistics/", views.statistics, name="club_statistics"),
]
