"""Turns a picture's file into a small WebP that looks the same: upright, in sRGB, no metadata.

This runs in a confined child process, so it imports nothing of Django's.
"""

from contextlib import suppress
from importlib.util import find_spec
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageFile, ImageOps, PngImagePlugin

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
CAN_READ_HEIC = find_spec("pi_heif") is not None  # it has no wheel for some machines
MAX_MEGAPIXELS = 25
LONGEST_SIDE = 20_000
SCREEN_GAMMA = 2.2
_TO_STAND_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class NotAPicture(Exception):
    pass


class TooManyPixels(Exception):
    pass


def as_webp(content: bytes, size: tuple[int, int], is_cropped: bool) -> bytes:
    """Cropped, it fills the size. Otherwise it fits inside."""
    try:
        original = _opened(content, at_least=2 * min(size))
        original.load()
        picture = _in_eight_bits(original)
    except (TooManyPixels, MemoryError):
        raise
    except Exception as error:  # the decoders raise errors of many kinds on a damaged file
        raise NotAPicture from error
    notes = dict(original.info)
    if (turn := _turn_to_stand_upright(original)) is not None:
        picture = picture.transpose(turn)
    if is_cropped:
        picture = ImageOps.fit(picture, size)
    else:
        picture.thumbnail(size)
    picture = _in_srgb(
        picture, notes.get("icc_profile"), None if "srgb" in notes else notes.get("gamma")
    )
    picture.info.clear()
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=88)
    return encoded.getvalue()


def _opened(content: bytes, at_least: int) -> Image.Image:
    if CAN_READ_HEIC:
        from pi_heif import register_heif_opener  # type: ignore[import-untyped]

        register_heif_opener(
            decode_threads=1, thumbnails=False, depth_images=False, aux_images=False
        )
    Image.init()
    # The process's own caps take the place of Pillow's, which refuse a 200-megapixel phone's photo
    # and an editor's long history.
    Image.MAX_IMAGE_PIXELS = None
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
    # This forgives a damaged note before the pixels, as browsers do. The pixels must be whole.
    ImageFile.LOAD_TRUNCATED_IMAGES = True
    picture = Image.open(BytesIO(content), formats=[f for f in FORMATS if f in Image.OPEN])
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    longest_side = max(picture.size)
    picture.draft(None, (at_least, at_least))  # a large JPEG is decoded at a small scale
    if longest_side > LONGEST_SIDE or picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
        raise TooManyPixels
    return picture


def _turn_to_stand_upright(picture: Image.Image) -> Image.Transpose | None:
    """Pillow's `exif_transpose` writes the tags out again, and fails on any odd one."""
    with suppress(Exception):
        return _TO_STAND_UPRIGHT[picture.getexif()[ExifTags.Base.Orientation]]
    return None


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    """As L, LA, RGB, RGBA or CMYK."""
    if picture.mode.startswith("I"):  # Pillow's own conversion cuts off at 255 of 65,535
        deep, levels = picture.convert("I"), range(2**16)
        grey = deep.point([round(level / 257) for level in levels], "L")
        if (clear := picture.info.get("transparency")) is not None:
            grey.putalpha(deep.point([0 if level == clear else 255 for level in levels], "L"))
        return grey
    if picture.mode == "CMYK":
        return picture
    mode = "L" if picture.mode in ("1", "L", "LA") else "RGB"
    mode += "A" if picture.has_transparency_data else ""
    return picture if picture.mode == mode else picture.convert(mode)


def _in_srgb(picture: Image.Image, profile: bytes | None, gamma: float | None) -> Image.Image:
    """Without their profile, a phone's colours would look dull, and a printer's garish."""
    has_alpha = picture.mode.endswith("A")
    colours = picture.convert(picture.mode.removesuffix("A"))
    if profile:
        with suppress(ImageCms.PyCMSError):  # a browser ignores a damaged profile too
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB")
            colours = converted or colours
    elif gamma:
        colours = colours.point(lambda v: round(255 * (v / 255) ** (1 / (gamma * SCREEN_GAMMA))))
    colours = colours.convert("RGB")
    if has_alpha:
        colours.putalpha(picture.getchannel("A"))
    return colours
