"""Practice on preparing and classifying spectra."""

import math

import numpy as np

from prcore.features.spectral import savitzky_golay, snv
from prcore.notation import tex
from prcore.practice.question import Draw, Question
from prcore.studies.spectra import Preparation, find_components, name_oils
from prcore.text.lists import listed


def scattered_light(draw: Draw) -> Question:
    x = np.array([draw.number(0.2, 0.4, 0.1), draw.number(0.5, 0.7, 0.1), draw.number(0.9, 1.4, 0.1)])
    stretch, lift, answer = draw.number(1.2, 1.8, 0.1), draw.number(0.1, 0.4, 0.1), float(snv([x])[0, -1])
    return Question(
        f"A spectrum reads {listed(x)}. In a second measurement, scattered light multiplies it by {stretch} and adds "
        f"{lift}. What is the last value of the second measurement after the standard normal variate (SNV)? "
        "The variance divides by n − 1.",
        answer,
        "SNV undoes any such stretch and lift, so both measurements give the same: "
        rf"$({x[-1]} - {tex(x.mean())}) / {tex(x.std(ddof=1))} = {tex(answer)}$.",
        mistakes=[
            (stretch * answer + lift, "The second measurement has its own mean and standard deviation: use those."),
            (stretch * (x[-1] - x.mean()), "Now divide by the spectrum's standard deviation."),
            ((x[-1] - x.mean()) / x.std(), "Divide the sum of squares by n − 1, not by n."),
        ],
    )


def slope_of_a_spectrum(draw: Draw) -> Question:
    x = np.cumsum([draw.integer(30, 50), *(draw.integer(1, 9) for _ in range(4))]) / 100
    slope, spacing = float(savitzky_golay([x], window=5)[0, 2]), draw.pick([2, 4, 5])
    return Question(
        f"Five readings, {spacing} nm apart, are {listed(x)}. For readings one unit apart, the Savitzky-Golay weights "
        "of the first derivative are (−2, −1, 0, 1, 2) / 10. A baseline of 0.3 is added to every reading. What is "
        "the derivative at the middle one, per nm?",
        slope / spacing,
        rf"The weights sum to 0, so the baseline drops out: $(-2 \times {x[0]} - {x[1]} + {x[3]} + 2 \times {x[4]}) "
        rf"/ 10 = {tex(slope)}$ per reading. Divide by {spacing} nm to get ${tex(slope / spacing)}$.",
        mistakes=[
            (slope, "That is per reading. Divide by the spacing."),
            (slope / spacing + 0.3, "A level baseline has no slope."),
        ],
    )


def mahalanobis_distance(draw: Draw) -> Question:
    eigenvalues = np.array([draw.pick([4, 9, 16, 25]), draw.pick([0.01, 0.04, 0.09, 0.25])])
    centre = np.array([draw.integer(-3, 3), draw.number(-0.4, 0.4, 0.1)])
    offset = np.array([draw.integer(2, 6), draw.number(0.3, 0.9, 0.1)])
    squared = float(np.sum(offset**2 / eigenvalues))
    return Question(
        f"Two components have eigenvalues ${tex(eigenvalues)}$. A spectrum's scores are ${tex(centre + offset)}$, and "
        f"an oil's centre is ${tex(centre)}$. What is the Mahalanobis distance between them, by the eigenvalues?",
        squared**0.5,
        rf"$D^2 = {tex(offset[0])}^2 / {tex(eigenvalues[0])} + {tex(offset[1])}^2 / {tex(eigenvalues[1])} = "
        f"{tex(squared)}$, so $D = {tex(squared**0.5)}$. A small step counts for much along a component that varies "
        "little.",
        mistakes=[
            (squared, "That is the squared distance."),
            (math.hypot(*offset), "That is the Euclidean distance. Divide each square by its eigenvalue."),
            (math.hypot(*offset / eigenvalues), "An eigenvalue is a variance already: do not square it."),
        ],
    )


def fewest_components(draw: Draw) -> Question | None:
    method, words = draw.pick([("raw", "no preparation"), ("snv", "SNV")])
    target, components = draw.integer(20, 41), find_components(Preparation(method))
    counts: list[int] = []
    for k in range(1, len(components.eigenvalues) + 1):
        counts.append(name_oils(components, k).correct)
        if counts[-1] >= target:
            return Question(
                f"Open “Name the oil”, with {words} and the pooled Mahalanobis distance. What is the smallest number "
                f"of components that names at least {target} test spectra rightly?",
                k,
                f"From one component up, the counts are {listed(counts)}. A number chosen by looking at the test set "
                "flatters its score, which is why the last tab uses cross-validation.",
                mistakes=[(k + 1, "Fewer will do. Start from one component and work up.")],
            )
    return None


QUESTIONS = (scattered_light, slope_of_a_spectrum, mahalanobis_distance, fewest_components)
