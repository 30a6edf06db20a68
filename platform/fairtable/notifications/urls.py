from django.urls import path

from fairtable.notifications import views

urlpatterns = [
    path("notifications/", views.inbox, name="notifications"),
    path("notifications/read/", views.read_all, name="read_notifications"),
    path("notifications/<int:notification_id>/read/", views.read_one, name="read_notification"),
]
