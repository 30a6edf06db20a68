from django.urls import path

from fairtable.chat import views

urlpatterns = [
    path("chat/<slug:place>/", views.history, name="chat_history"),
    path("chat/<slug:place>/lines/", views.lines, name="chat_lines"),
    path("chat/<slug:place>/say/", views.post_line, name="chat_say"),
    path("settings/muted/", views.muted, name="muted_members"),
    path("settings/muted/<int:member_id>/add/", views.mute, name="mute_member"),
    path("settings/muted/<int:member_id>/remove/", views.unmute, name="unmute_member"),
]
