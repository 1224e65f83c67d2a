"""The working of scaling and of distances between samples."""

from prcore.notation import term, tex
from prcore.text.messages import msg, sentences
from prcore.validation import Array
from ui.experiment import Experiment
from ui.parts.formulas import first_terms
from ui.parts.samples import MOST_WRITTEN, vector

_CENTRE_AND_SCALE = {
    "standard": msg("Here $m$ is the feature's mean, and $s$ is its standard deviation."),
    "unit_length": msg("Here $m$ is the feature's mean, and $s$ is the square root of the sum of all $(x - m)^2$."),
    "range": msg("Here $m$ is the feature's lowest value, and $s$ is its range."),
    "none": msg("Here scaling is off, so $m$ is 0 and $s$ is 1."),
}


def scaling_working(lab: Experiment, scaling: str, example: str, x: float, m: float, s: float, z: float) -> None:
    """`example` is a sentence that says which value x is."""
    lab.working(
        sentences(
            msg(
                "Without scaling, the feature with the largest numbers would dominate the distance. Scaling turns each "
                "value $x$ into $z$."
            ),
            _CENTRE_AND_SCALE[scaling],
            example,
        ),
        r"z = \frac{x - m}{s}",
        rf"z = \frac{{{tex(x)} - {term(m)}}}{{{tex(s)}}} = {tex(z)}",
    )


def distance_working(lab: Experiment, metric: str, example: str, gaps: Array, distance: float) -> None:
    """`example` is a sentence that says what z and v are, and `gaps` is z − v."""
    if metric == "mahalanobis":
        meaning = msg(
            r"The Mahalanobis distance takes account of $\Sigma$, the covariance within the classes, so scaling does "
            "not change it."
        )
        formula = r"\sqrt{(z - v)^\top\,\Sigma^{-1}\,(z - v)}"
        numbers = rf"z - v = {vector(gaps, 3)}, \qquad D"
    elif metric == "manhattan":
        meaning = msg("The Manhattan distance adds up the difference in each feature $j$.")
        formula = r"\sum_j |z_j - v_j|"
        terms = first_terms([tex(abs(gap), 3) for gap in gaps[:MOST_WRITTEN]], len(gaps))
        numbers = f"D = {terms}"
    else:
        meaning = msg("The Euclidean distance is the length of a straight line, over all features $j$.")
        formula = r"\sqrt{\sum_j (z_j - v_j)^2}"
        terms = first_terms([f"{term(gap, 3)}^2" for gap in gaps[:MOST_WRITTEN]], len(gaps))
        numbers = rf"D = \sqrt{{{terms}}}"
    lab.working(sentences(meaning, example), f"D = {formula}", f"{numbers} = {tex(distance)}")
