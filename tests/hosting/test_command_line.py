import re
import tomllib

import pytest
from django.core.management import get_commands

from bench import services
from fairtable.cli import WITHOUT_DJANGO
from tests.hosting.shell import fairtable, only_line
from tests.support.site import ROOT


@pytest.mark.parametrize("asked", [[], ["--help"], ["help"]])
def test_help_lists_the_sites_own_commands_and_makes_no_data_folder(tmp_path, asked):
    shown = fairtable(services.site_environment(tmp_path), *asked).stdout
    own = {
        name for name, app in get_commands().items() if app.startswith(("fairtable", "accounts"))
    }
    assert set(re.findall(r"^  (\w+)", shown, re.M)) == {*own, *WITHOUT_DJANGO} - {"flush"}
    assert list(tmp_path.iterdir()) == []


def test_the_version_is_fairtables_and_not_djangos(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    shown = fairtable(services.site_environment(tmp_path), "--version").stdout
    assert shown.strip() == project["version"]


def test_a_habit_from_django_is_pointed_to_the_right_command(tmp_path):
    refused = fairtable(services.site_environment(tmp_path), "runserver")
    assert "`fairtable serve`" in only_line(refused)
