from django.utils import translation

from fairtable.club.group_chats import actions, wording
from fairtable.club.models import GroupChat
from fairtable.foundation.background.jobs import Queue, TryLater
from fairtable.foundation.mail.gate import sending_job
from fairtable.foundation.translations import if_spoken
from fairtable.foundation.web.site_address import public_url


@sending_job("news for a group chat", queue=Queue.OUTGOING)
def post_news(chat_id: int, subject: str, about: int | str) -> None:
    kind, write = wording.SUBJECTS[subject]
    chat = GroupChat.objects.filter(pk=chat_id).first()
    if chat and kind in chat.news:
        with translation.override(if_spoken(chat.language) or "en"):
            if written := write(about):
                post.work(chat_id=chat_id, text=written.text, url=public_url(written.path))


@sending_job("post to a group chat", queue=Queue.OUTGOING)
def post(chat_id: int, text: str, url: str) -> None:
    chat = GroupChat.objects.filter(pk=chat_id).first()
    if chat and not actions.send(chat.address, text, url):
        raise TryLater(f"{chat.service} did not take a post")
