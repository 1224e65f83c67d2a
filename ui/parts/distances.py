"""The working of scaling and of distances between samples."""

from prcore.notation import term, tex
from prcore.text.messages import msg, sentences
from prcore.validation import Array
from ui.experiment import Experiment

_CENTRE_AND_SCALE = {
    "standard": msg("Here $m$ is the metal's mean, and $s$ is its standard deviation."),
    "unit_length": msg("Here $m$ is the metal's mean, and $s$ is the square root of the sum of all $(x - m)^2$."),
    "range": msg("Here $m$ is the metal's lowest value, and $s$ is its range."),
    "none": msg("Here scaling is off, so $m$ is 0 and $s$ is 1."),
}


def scaling_working(lab: Experiment, scaling: str, example: str, x: float, m: float, s: float, z: float) -> None:
    """`example` is a sentence that says which value x is."""
    lab.working(
        sentences(
            msg(
                "Without scaling, the metal with the largest numbers would dominate the distance. Scaling turns each "
                "concentration $x$ into $z$."
            ),
            _CENTRE_AND_SCALE[scaling],
            example,
        ),
        r"z = \frac{x - m}{s}",
        rf"z = \frac{{{tex(x)} - {tex(m)}}}{{{tex(s)}}} = {tex(z)}",
    )


def distance_working(lab: Experiment, metric: str, example: str, gaps: Array, distance: float) -> None:
    """`example` is a sentence that says what z and v are, and `gaps` is z − v."""
    if metric == "mahalanobis":
        meaning = msg(
            r"The Mahalanobis distance takes account of $\Sigma$, the covariance within the strata, so scaling does "
            "not change it."
        )
        formula = r"\sqrt{(z - v)^\top\,\Sigma^{-1}\,(z - v)}"
        numbers = rf"z - v = {tex(gaps, 3)}, \qquad D"
    elif metric == "manhattan":
        meaning = msg("The Manhattan distance adds up the difference in each metal $j$.")
        formula = r"\sum_j |z_j - v_j|"
        terms = " + ".join(tex(abs(gap), 3) for gap in gaps)
        numbers = f"D = {terms}"
    else:
        meaning = msg("The Euclidean distance is the length of a straight line, over all metals $j$.")
        formula = r"\sqrt{\sum_j (z_j - v_j)^2}"
        terms = " + ".join(f"{term(gap, 3)}^2" for gap in gaps)
        numbers = rf"D = \sqrt{{{terms}}}"
    lab.working(sentences(meaning, example), f"D = {formula}", f"{numbers} = {tex(distance)}")
