"""The site's greens, remade in the owner's colour.

Contrast depends on luminance alone. So each colour takes the owner's hue and saturation, and keeps
the luminance of the green that it replaces: any text that could be read before still can.
"""

import colorsys
from functools import lru_cache

STANDARD = "#1d5f4a"
# As in static/css/tokens.css: light, then dark.
GREENS = {
    "--primary": (STANDARD, "#86cfae"),
    "--primary-hover": ("#154a39", "#a3dfc3"),
    "--primary-soft": ("#dfecdf", "#22382d"),
    "--on-primary": ("#fffcf5", "#10241b"),
    "--felt": ("#1b4d3e", "#173d32"),
    "--on-felt-soft": ("#cfe0d0", "#cfe0d0"),
}
_BACKGROUNDS = ("--primary-soft", "--felt", "--on-felt-soft")
_CALM = 0.55  # the most saturation that a large surface gets
# A dark yellow is olive. So its dark shades turn towards orange, and are the brown of honey.
_YELLOWS, _HONEY = (40 / 360, 72 / 360), 36 / 360
_DARK = 0.2  # as a luminance
_BRIGHT = 0.3  # from here on, a button can have the colour itself, under dark text


@lru_cache(8)
def palette(accent: str) -> dict[str, tuple[str, str]]:
    hue, _lightness, saturation = colorsys.rgb_to_hls(*_channels(accent))
    colours = {}
    for name, (light, dark) in GREENS.items():
        strength = min(saturation, _CALM) if name in _BACKGROUNDS else saturation
        colours[name] = (_as_bright_as(light, hue, strength), _as_bright_as(dark, hue, strength))
    return colours


def style(accent: str) -> str:
    """For the page's root element."""
    shades = palette(accent).items()
    rules = [
        f"{name}:var(--if-light,{light}) var(--if-dark,{dark})" for name, (light, dark) in shades
    ]
    _hue, lightness, _saturation = colorsys.rgb_to_hls(*_channels(accent))
    if luminance(accent) >= _BRIGHT and lightness < 0.85:  # or it would vanish into the page
        rules += [f"--button:{accent}", "--on-button:var(--on-brass)"]
    return ";".join(rules)


def luminance(colour: str) -> float:
    """As WCAG defines it."""
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _as_bright_as(green: str, hue: float, saturation: float) -> str:
    wanted = luminance(green)
    if wanted < _DARK and _YELLOWS[0] <= hue <= _YELLOWS[1]:
        hue = _HONEY
    shades = (colorsys.hls_to_rgb(hue, step / 500, saturation) for step in range(501))
    colours = ("#" + bytes(round(255 * channel) for channel in shade).hex() for shade in shades)
    return min(colours, key=lambda colour: abs(luminance(colour) - wanted))


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour.removeprefix("#"))]
