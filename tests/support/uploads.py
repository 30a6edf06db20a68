"""Starting a confined child costs ten times what reading a small upload does."""

import operator

import pytest
from PIL import Image, ImageFile, PngImagePlugin


@pytest.fixture
def real_child():
    """For a test whose uploads go the whole way."""


@pytest.fixture(autouse=True)
def uploads_read_here(request, monkeypatch):
    """Pictures and member lists are read in the test's own process."""
    if "real_child" in request.fixturenames:
        return
    for module in ("accounts.pictures", "fairtable.club.member_list.importing"):
        monkeypatch.setattr(f"{module}.run_confined", operator.call)
    # The decoder changes these for its whole process.
    for module, name in [
        (Image, "MAX_IMAGE_PIXELS"),
        (ImageFile, "LOAD_TRUNCATED_IMAGES"),
        (PngImagePlugin, "MAX_TEXT_CHUNK"),
    ]:
        monkeypatch.setattr(module, name, getattr(module, name))
