from django.apps import AppConfig

from fairtable.game_packages import translations


class GamePackagesConfig(AppConfig):
    name = "fairtable.game_packages"

    def ready(self) -> None:
        translations.add_to_the_catalogues()
