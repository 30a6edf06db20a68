import pytest

from fairtable.foundation.texts import shortened


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Cards at the Rooks", "Cards at the Rooks"),
        ("Cards at the Rookery", "Cards at the…"),
        ("Cards on Friday, at eight", "Cards on Friday…"),
        ("A Donaudampfschifffahrt", "A Donaudampfschif…"),
        ("x" * 19, "x" * 17 + "…"),
    ],
)
def test_a_text_is_cut_after_a_whole_word(text, short):
    assert shortened(text, 18) == short
