from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from fairtable.foundation import catalogues
from fairtable.foundation.whole_files import write_whole
from games.tools.translations import Translations


class Command(BaseCommand):
    help = (
        "Write the file in which to translate the site, or add new messages to it, and check it. "
        "Exits 1 if a translation cannot be used."
    )

    def add_arguments(self, parser: Any) -> None:
        parser.add_argument("code", help="the language's code, such as es or pt-br")

    def handle(self, *args: Any, code: str, **options: Any) -> None:
        language = code.lower().replace("_", "-")
        path = settings.LANGUAGES_FOLDER / f"{language}.json"
        try:
            catalogues.require_known(language)
            written, _text = catalogues.written_in(path)
        except catalogues.BadCatalogue as error:
            raise CommandError(error) from None
        messages, forms = catalogues.all_messages(), catalogues.plural_rule(language)[0]
        empty: Translations = {name: [""] * forms if messages[name] else "" for name in messages}
        if empty.keys() - written.keys():
            path.parent.mkdir(exist_ok=True)
            write_whole(path, catalogues.as_json(empty | written).encode(errors="backslashreplace"))
        usable, faults = catalogues.checked(path)
        self.stdout.write(
            f"{path} translates {len(usable.keys() & messages)} of {len(messages)} messages. "
            "Fill in the empty strings, run this again to check them, and restart the site."
        )
        for name in usable.keys() - messages:
            self.stdout.write(f"Kept, though the site has no such message: {name!r}")
        if faults:
            raise CommandError("\n".join(["These are left out until they are mended:", *faults]))
