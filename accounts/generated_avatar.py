"""The picture of a member who has uploaded none: four shaped tiles, like a corner of a board."""

from hashlib import sha256

# Each has a background and two foreground colours, which suit the light and the dark theme.
_PALETTES = (
    ("#1f5f5b", "#f6e7c8", "#f0a04b"),
    ("#a8402f", "#fbe9d0", "#f3b562"),
    ("#2d4a7c", "#e8eefb", "#ef8f6e"),
    ("#e9b44c", "#4a2c1a", "#fff6e0"),
    ("#5d3a6e", "#f7e3ee", "#e9a1b0"),
    ("#4f772d", "#f4f1d0", "#c5d86d"),
    ("#f2c4b3", "#8c2f39", "#2f4858"),
    ("#a9d6d0", "#17494d", "#d9603b"),
    ("#3b3a45", "#f2d388", "#8fc1b5"),
    ("#d9703c", "#fff1dc", "#53281b"),
    ("#2a7fa8", "#fdf6e3", "#123249"),
    ("#c9c1ec", "#3a2f78", "#fffaf0"),
)
# Each is drawn in a tile of 20 by 20, with the picture's centre at its top left corner.
# Each is its own mirror image, so that four of them never form a hooked cross.
_SHAPES = (
    "M0 0H20A20 20 0 0 1 0 20Z",
    "M0 0H20L0 20Z",
    "M0 0A20 20 0 0 1 20 20A20 20 0 0 1 0 0Z",
    "M1 10A9 9 0 0 1 19 10A9 9 0 0 1 1 10Z",
    "M0 0H10A10 10 0 1 1 0 10Z",
    "M9 0H20A20 20 0 0 1 0 20V9A9 9 0 0 0 9 0Z",
    "M0 0H20A20 20 0 0 0 0 20Z",
    "M0 0L20 7L17 17L7 20Z",
)


def svg_for(member_id: int) -> str:
    # Members who sign up one after the other, as friends do, get different backgrounds.
    ground, *inks = _PALETTES[member_id * 5 % len(_PALETTES)]
    dice = sha256(str(member_id).encode()).digest()
    tiles = "".join(
        f'<path d="{_SHAPES[dice[quarter % 2] % len(_SHAPES)]}"'
        f' fill="{inks[(quarter + dice[2]) % 2]}"'
        f' transform="rotate({90 * quarter + 45 * (dice[3] % 2)}) translate(1 1)"/>'
        for quarter in range(4)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-32 -32 64 64">'
        f'<rect x="-32" y="-32" width="64" height="64" fill="{ground}"/>{tiles}</svg>'
    )
