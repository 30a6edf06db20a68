from io import BytesIO
from xml.etree import ElementTree

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import ExifTags, Image

from accounts import actions, pictures
from accounts.generated_avatar import svg_for
from accounts.models import Member
from tests.accounts.people import browser_of, upload_of


def upload(member, file):
    answer = browser_of(member).post(reverse("settings_avatar"), {"picture": file})
    member.refresh_from_db()
    return answer


def test_a_generated_avatar_is_cacheable_and_reads_no_session(north, django_assert_num_queries):
    browser = browser_of(north)
    with django_assert_num_queries(1):  # whether the site is for members only
        answer = browser.get(north.avatar_url)
    assert ElementTree.fromstring(answer.content).tag.endswith("svg")
    assert "immutable" in answer["Cache-Control"]
    assert "Cookie" not in answer.get("Vary", "")


def test_the_first_forty_members_all_look_different():
    assert len({svg_for(number) for number in range(1, 41)}) == 40


def test_a_photo_is_turned_upright_and_loses_its_metadata(north):
    sideways = Image.new("RGB", (400, 400), "blue")
    sideways.paste("red", (0, 0, 200, 400))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "a private name"
    upload(north, upload_of(sideways, "JPEG", exif=exif, comment="a private note"))
    served = Client().get(north.avatar_url).content
    picture = Image.open(BytesIO(served))
    assert (picture.format, picture.size) == ("WEBP", (256, 256))
    assert picture.getpixel((230, 20))[0] > 200  # the red side is now on top
    assert b"private" not in served
    assert not picture.getexif()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: b"<svg onload='alert(1)'/>", "not a whole JPEG"),
        (lambda: upload_of().read()[:90], "not a whole JPEG"),
        (lambda: upload_of(kind="BMP").read(), "not a whole JPEG"),
        (lambda: upload_of(Image.new("1", (5001, 5001))).read(), "25 million pixels"),
        (lambda: upload_of(Image.new("1", (1, 20_001))).read(), "20,000 on a side"),
        (lambda: bytes(pictures.MAX_MEGABYTES * 2**20 + 1), "8 MB at most"),
        (lambda: b"", "empty"),
    ],
)
def test_a_bad_file_is_refused_and_the_picture_stays(north, content, reason):
    Member.objects.filter(pk=north.pk).update(avatar="avatars/before.webp")
    north.refresh_from_db()
    before = north.avatar_url
    assert reason in upload(north, SimpleUploadedFile("me.png", content())).text
    assert north.avatar_url == before


@pytest.mark.parametrize(("mode", "kind"), [("P", "GIF"), ("CMYK", "JPEG"), ("LA", "PNG")])
def test_unusual_pictures_are_welcome(north, mode, kind):
    assert upload(north, upload_of(Image.new(mode, (1, 900)), kind)).status_code == 302


def test_a_picture_cannot_be_stored_in_an_unwritable_folder(north, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "a file, in which not even root can write"
    settings.MEDIA_ROOT.touch()
    assert "cannot write to its uploads folder" in upload(north, upload_of()).text
    assert not north.avatar


def test_a_replaced_picture_is_deleted(north, django_capture_on_commit_callbacks):
    upload(north, upload_of())
    file, url = north.avatar.name, north.avatar_url
    with django_capture_on_commit_callbacks(execute=True):
        upload(north, upload_of())
    assert not default_storage.exists(file)
    assert Client().get(url).status_code == 404


def test_a_picture_taken_down_is_gone_until_an_appeal_restores_it(north):
    upload(north, upload_of())
    url = north.avatar_url
    actions.remove_avatar(north)
    assert Client().get(url).status_code == 404
    assert Member.objects.get().avatar_url.endswith(".svg")
    actions.restore_avatar(north)
    assert Client().get(url).status_code == 200
