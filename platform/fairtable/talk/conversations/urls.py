from django.urls import path

from fairtable.talk.conversations import views

urlpatterns = [
    path("messages/", views.inbox, name="inbox"),
    path("messages/<name>/", views.conversation, name="conversation"),
    path("messages/<name>/send/", views.send, name="send_message"),
    path("messages/<name>/seen/", views.seen, name="messages_seen"),
]
