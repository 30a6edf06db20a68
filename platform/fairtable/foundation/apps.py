from django.apps import AppConfig

from fairtable.foundation import translations


class FoundationConfig(AppConfig):
    name = "fairtable.foundation"

    def ready(self) -> None:
        translations.compile_all()
