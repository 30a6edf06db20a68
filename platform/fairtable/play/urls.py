from django.urls import path

from fairtable.play import views

urlpatterns = [
    path("settings/holiday/", views.holiday, name="holiday"),
    path("settings/holiday/end/", views.end_holiday, name="end_holiday"),
]
