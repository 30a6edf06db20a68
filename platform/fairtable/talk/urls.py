from django.urls import path

from fairtable.talk.bugs import views as bugs
from fairtable.talk.chat import views as chat
from fairtable.talk.conversations import views as conversations
from fairtable.talk.friends import views as friends

urlpatterns = [
    path("chat/<slug:place>/", chat.history, name="chat_history"),
    path("chat/<slug:place>/lines/", chat.lines, name="chat_lines"),
    path("chat/<slug:place>/say/", chat.post_line, name="chat_say"),
    path("friends/", friends.friends, name="friends"),
    path("friends/<int:member_id>/add/", friends.befriend, name="befriend"),
    path("friends/<int:member_id>/remove/", friends.unfriend, name="unfriend"),
    path("bugs/", bugs.board, name="bugs"),
    path("bugs/new/", bugs.report, name="report_bug"),
    path("bugs/similar/", bugs.similar, name="similar_bugs"),
    path("bugs/<int:bug_id>/", bugs.bug, name="bug"),
    path("bugs/<int:bug_id>/reply/", bugs.reply, name="reply_to_bug"),
    path("bugs/<int:bug_id>/me-too/", bugs.me_too, name="bug_me_too"),
    path("bugs/<int:bug_id>/unfollow/", bugs.unfollow, name="unfollow_bug"),
    path("bugs/<int:bug_id>/status/", bugs.set_status, name="set_bug_status"),
    path("messages/", conversations.inbox, name="inbox"),
    path("messages/<name>/", conversations.conversation, name="conversation"),
    path("messages/<name>/send/", conversations.send, name="send_message"),
    path("messages/<name>/seen/", conversations.seen, name="messages_seen"),
]
