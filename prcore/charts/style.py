"""The colours and marker shapes that all charts share."""

# After Okabe and Ito's palette for colour-blind readers, in shades that show on both themes.
COLOURS = ("#2383c4", "#e8790c", "#0ba37a", "#cc79a7", "#56b4e9", "#c9b100", "#8f6fe0", "#a5683f", "#d6455d", "#8a94a0")
SHAPES = ("circle", "triangle-up", "square", "diamond", "triangle-down", "cross", "triangle-right")
INK = "currentColor"  # the theme's text colour
FAINT = "#88888866"
HEIGHT = 360


def colour(position: int) -> str:
    return COLOURS[position % len(COLOURS)]


def shape(position: int) -> str:
    return SHAPES[position % len(SHAPES)]


def rgb(position: int) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour(position)[1:]))
