"""Turns an upload into a picture that is safe to serve: small, upright, with no metadata."""

import secrets
from http import HTTPStatus
from io import BytesIO

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from fairtable.core.refused import Refused

MAX_MEGABYTES = 8
MAX_MEGAPIXELS = 25
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
SIDE = 256


def store_avatar(upload: "File[bytes]") -> str:
    """Crops to the middle square. Answers with the stored file's name."""
    return _store(ImageOps.fit(_read(upload), (SIDE, SIDE)), "avatars")


def store_logo(upload: "File[bytes]") -> str:
    logo = _read(upload)
    logo.thumbnail((2 * SIDE, SIDE))
    return _store(logo, "site")


def discard(stored_name: str | None) -> None:
    if stored_name:
        default_storage.delete(stored_name)


def _read(upload: "File[bytes]") -> Image.Image:
    if upload.size > MAX_MEGABYTES * 2**20:
        raise _refusal(_("A picture may take %(most)d MB at most.") % {"most": MAX_MEGABYTES})
    too_many_pixels = _refusal(
        _("A picture may have %(most)d million pixels at most.") % {"most": MAX_MEGAPIXELS}
    )
    try:
        picture = Image.open(upload, formats=FORMATS)
        picture.draft("RGB", (2 * SIDE, 2 * SIDE))  # a large photo is decoded at a small scale
        if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
            raise too_many_pixels
        ImageOps.exif_transpose(picture, in_place=True)
        return picture.convert("RGBA")
    except Refused:
        raise
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except Exception as error:  # Pillow's decoders raise errors of many kinds on a damaged file
        raise _refusal(_("This file is not a whole JPEG, PNG, WebP or GIF picture.")) from error


def _store(picture: Image.Image, folder: str) -> str:
    picture.info.clear()
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=88)
    return default_storage.save(f"{folder}/{secrets.token_hex(12)}.webp", encoded)


def _refusal(message: str) -> Refused:
    return Refused("bad_picture", message, HTTPStatus.UNPROCESSABLE_ENTITY)
