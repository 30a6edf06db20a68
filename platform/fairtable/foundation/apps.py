from django.apps import AppConfig
from django.utils.translation import gettext

from fairtable.foundation import translations
from games.messages import GameName


class FoundationConfig(AppConfig):
    name = "fairtable.foundation"

    def ready(self) -> None:
        translations.compile_all()
        GameName.gettext = gettext
