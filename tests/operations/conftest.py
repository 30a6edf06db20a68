import pytest

from bench import services


@pytest.fixture
def folder():
    with services.scratch_folder() as path:
        yield path
