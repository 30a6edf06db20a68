"""A picture looks as it did, whatever a phone or an editor wrote."""

import random
import struct
import sys
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image, ImageCms, PngImagePlugin

from accounts import picture_decoding, pictures
from accounts.forms import fields
from fairtable.foundation.refused import Refused
from tests.accounts.people import upload_of
from tests.hosting.inputs import LONGER

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def top_and_bottom(webp):
    picture = Image.open(BytesIO(webp)).convert("RGBA")
    return [picture.getpixel((picture.width // 2, y)) for y in (4, picture.height - 5)]


def shown(picture, kind="PNG", **options):
    content = upload_of(picture, kind, **options).read()
    return top_and_bottom(picture_decoding.as_webp(content, (64, 64), True))


def near(*colours):
    return [pytest.approx(colour, abs=6) for colour in colours]


def red_on_the_left():
    picture = Image.new("RGB", (64, 64), "blue")
    picture.paste("red", (0, 0, 32, 64))
    return picture


def exif_with(tag, kind, count, value):
    """Orientation 6, and one more tag."""
    tags = struct.pack("<HHII", 274, 3, 1, 6) + struct.pack("<HHII", tag, kind, count, value)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)


def test_a_phones_heic_photo_is_stored_upright(real_child):
    photo = (Path(__file__).parent / "pictures/sideways.heic").read_bytes()
    with default_storage.open(pictures.store_avatar(ContentFile(photo))) as stored:
        assert top_and_bottom(stored.read()) == near(RED, BLUE)


def test_a_machine_that_cannot_read_heic_says_so_and_takes_other_pictures(monkeypatch, real_child):
    monkeypatch.setattr(picture_decoding, "CAN_READ_HEIC", False)
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    assert shown(Image.new("RGB", (64, 64), "red")) == near(RED, RED)
    assert "heic" not in fields.picture("", required=True).widget.attrs["accept"]
    with pytest.raises(Refused, match="cannot read HEIC"):
        pictures.store_avatar(ContentFile(b"\0\0\0\x18ftypheic"))


def test_sixteen_bits_of_grey_stay_grey():
    grey = Image.new("I;16", (64, 64), 100 * 257)
    assert shown(grey) == near(*[(100, 100, 100, 255)] * 2)
    assert shown(grey, transparency=100 * 257)[0][3] == 0


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("tag", [282, 296, 305, 34665, 34853])
def test_an_odd_exif_tag_neither_refuses_a_photo_nor_leaves_it_sideways(tag):
    for kind in range(1, 14):
        for count, value in [(1, 0), (1, 2**32 - 1), (2, 0x41424344), (0, 0), (4, 8)]:
            odd = exif_with(tag, kind, count, value)
            assert shown(red_on_the_left(), "JPEG", exif=odd) == near(RED, BLUE), odd


def test_a_colour_profile_is_applied_before_it_is_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    red = Image.new("RGB", (64, 64), "red")
    assert shown(red, icc_profile=swapped) == near(BLUE, BLUE)
    assert shown(red, icc_profile=b"damaged") == near(RED, RED)


def test_a_pngs_gamma_is_applied():
    linear = PngImagePlugin.PngInfo()
    linear.add(b"gAMA", struct.pack(">I", 100_000))
    assert shown(Image.new("L", (64, 64), 55), pnginfo=linear) == near(*[(127, 127, 127, 255)] * 2)


def test_an_editors_long_history_is_no_reason_to_refuse():
    history = PngImagePlugin.PngInfo()
    history.add_itxt("XML:com.adobe.xmp", " " * 2**21, zip=True)
    assert shown(Image.new("RGB", (64, 64), "red"), pnginfo=history) == near(RED, RED)


@pytest.mark.parametrize("mode", ["P", "L", "RGB"])
def test_a_transparent_colour_stays_transparent(mode):
    clear = (0, 0, 0) if mode == "RGB" else 0
    assert shown(Image.new(mode, (64, 64)), transparency=clear)[0][3] == 0


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_damaged_file_is_read_or_refused(kind):
    chance = random.Random(kind)
    sound = upload_of(red_on_the_left(), kind, exif=exif_with(305, 2, 1, 0)).read()
    outcomes = set()
    for _ in range(40 * LONGER):
        damaged = bytearray(sound)
        damaged[chance.randrange(len(sound))] = chance.randrange(256)
        try:
            outcomes.add(picture_decoding.as_webp(bytes(damaged), (8, 8), False)[8:12])
        except (picture_decoding.NotAPicture, picture_decoding.TooManyPixels):
            outcomes.add("refused")
    assert outcomes == {b"WEBP", "refused"}
