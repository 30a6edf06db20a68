from django.apps import AppConfig


class MailAndPushConfig(AppConfig):
    name = "fairtable.notifications.mail_and_push"
    label = "alerts"  # stored in every database and backup
