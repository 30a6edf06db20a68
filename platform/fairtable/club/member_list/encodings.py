"""The text in a file that does not say how it is encoded."""

import codecs
import re
from contextlib import suppress

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark is the start of this one
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel saves on Windows, on a Mac and as "MS-DOS", then in Central Europe and Turkey.
_LATIN = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1254")
_USUAL_LETTERS = "éèêëàâäáãåçîïíôöóøùûüúñßæœ"
_USUAL_SIGNS = "\xa0\u2018\u2019\u201c\u201d\u2013\u2014«»°€…"
_SAMPLE_BYTES = 100_000


def decoded(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    sample = content[:_SAMPLE_BYTES]
    if sample.count(0) > len(sample) / 8:
        is_little_endian = sample[1::2].count(0) > sample[::2].count(0)
        return content.decode("utf-16-le" if is_little_endian else "utf-16-be", "replace")
    as_utf_8 = content.decode("utf-8-sig", "replace")
    damaged = as_utf_8.count("\ufffd")
    # Text in an older encoding is almost never valid UTF-8, so a few bad bytes are only damage.
    if not damaged or len(re.findall(r"[^\x00-\x7f]", as_utf_8)) > 2 * damaged:
        return as_utf_8
    return content.decode(_older_encoding(sample), "replace")


def _older_encoding(sample: bytes) -> str:
    """A general detector misreads a short list with a few accents, so it gets the other cases."""
    in_words = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample)))
    if in_words > len(re.findall(rb"[\x80-\xff]", sample)) / 3:
        from charset_normalizer import from_bytes

        if best := from_bytes(sample).best():
            return best.encoding
    scores = {}
    for encoding in _LATIN:
        with suppress(UnicodeDecodeError):
            scores[encoding] = _likelihood(sample.decode(encoding))
    return max(scores, key=lambda encoding: scores[encoding])


def _likelihood(text: str) -> int:
    """A wrong encoding puts signs and capitals in the middle of words."""
    score = 0
    for found in re.finditer(r"[^\x00-\x7f]", text):
        letter, before = found[0], text[found.start() - 1 : found.start()]
        if letter in _USUAL_SIGNS:
            score += 1
        elif not letter.isalpha() or (letter.isupper() and before.islower()):
            score -= 4
        elif letter.isupper() or before.isalpha():  # a name seldom starts with a small letter
            score += 3 if letter == "é" else 2 if letter.lower() in _USUAL_LETTERS else 1
    return score
