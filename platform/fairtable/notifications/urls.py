from django.urls import path

from fairtable.notifications import views
from fairtable.notifications.mail_and_push import views as alerts

urlpatterns = [
    path("notifications/", views.inbox, name="notifications"),
    path("notifications/read/", views.read_all, name="read_notifications"),
    path("notifications/<int:notification_id>/read/", views.read_one, name="read_notification"),
    path("settings/notifications/", alerts.choices, name="notification_settings"),
    path("settings/devices/", alerts.add_device, name="add_device"),
    path("settings/devices/this/", alerts.this_device, name="this_device"),
    path("settings/devices/<int:device_id>/remove/", alerts.remove_device, name="remove_device"),
    path("settings/devices/<int:device_id>/try/", alerts.try_device, name="try_device"),
    path("unsubscribe/<token>/", alerts.unsubscribe, name="unsubscribe"),
    path("service-worker.js", alerts.service_worker, name="service_worker"),
]
