"""Practice on preparing and classifying spectra."""

import math

import numpy as np

from prcore.features.spectral import savitzky_golay, snv
from prcore.notation import tex
from prcore.practice.question import Draw, Question, titled
from prcore.studies.spectra.collection import mayonnaise
from prcore.studies.spectra.components import find_components, name_spectra
from prcore.studies.spectra.preparing import Preparation
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences


@titled(msg("Correcting for scattered light"))
def scattered_light(draw: Draw) -> Question:
    x = np.array([draw.number(0.2, 0.4, 0.1), draw.number(0.5, 0.7, 0.1), draw.number(0.9, 1.4, 0.1)])
    factor = draw.number(1.2, 1.8, 0.1)
    offset = draw.number(0.1, 0.4, 0.1)
    answer = float(snv([x])[0, -1])
    centred = x[-1] - x.mean()
    return Question(
        msg(
            "A spectrum has the values {values}. In a second measurement, scattered light multiplies each value by "
            "{factor} and adds {offset}. What is the last value of the second measurement after the standard normal "
            "variate (SNV) transform? For the variance, divide by the number of values minus 1.",
            values=listed(x),
            factor=factor,
            offset=offset,
        ),
        answer,
        msg(
            "SNV removes any such factor and offset, so both measurements give the same result: ${working}$.",
            working=f"({x[-1]} - {tex(x.mean())}) / {tex(x.std(ddof=1))} = {tex(answer)}",
        ),
        mistakes=[
            (factor * answer + offset, msg("Use the mean and standard deviation of the second measurement itself.")),
            (factor * centred, msg("Now divide by the standard deviation of the spectrum.")),
            (centred / x.std(), msg("Divide the sum of squares by 2, not by 3.")),
        ],
    )


@titled(msg("The derivative of a spectrum"))
def slope_of_a_spectrum(draw: Draw) -> Question:
    x = np.cumsum([draw.integer(30, 50), *draw.integers(1, 9, 4)]) / 100
    spacing = draw.pick([2, 4, 5])
    slope = float(savitzky_golay([x], window=5)[0, 2])
    answer = slope / spacing
    return Question(
        msg(
            "Five readings, {spacing} nm apart, are {readings}. For readings one unit apart, the Savitzky-Golay "
            "weights for the first derivative are (−2, −1, 0, 1, 2) / 10. A baseline of 0.3 is added to every "
            "reading. What is the derivative at the middle reading, per nm?",
            spacing=spacing,
            readings=listed(x),
        ),
        answer,
        msg(
            "The weights sum to 0, so the baseline cancels. The derivative is ${working}$ per reading. Divide by "
            "{spacing} nm to get ${answer}$.",
            working=rf"(-2 \times {x[0]} - {x[1]} + {x[3]} + 2 \times {x[4]}) / 10 = {tex(slope)}",
            spacing=spacing,
            answer=tex(answer),
        ),
        mistakes=[
            (slope, msg("That is the derivative per reading. Divide it by the spacing.")),
            (answer + 0.3, msg("The derivative of a constant baseline is 0.")),
        ],
    )


@titled(msg("A Mahalanobis distance from scores"))
def mahalanobis_distance(draw: Draw) -> Question:
    eigenvalues = np.array([draw.pick([4, 9, 16, 25]), draw.pick([0.01, 0.04, 0.09, 0.25])])
    centre = np.array([draw.integer(-3, 3), draw.number(-0.4, 0.4, 0.1)])
    offset = np.array([draw.integer(2, 6), draw.number(0.3, 0.9, 0.1)])
    squared = float(np.sum(offset**2 / eigenvalues))
    terms = [f"{tex(gap)}^2 / {tex(variance)}" for gap, variance in zip(offset, eigenvalues, strict=True)]
    return Question(
        msg(
            "Two components have the eigenvalues ${eigenvalues}$. A spectrum has the scores ${scores}$, and the mean "
            "scores of an oil are ${centre}$. With the eigenvalues as the variances, what is the Mahalanobis distance "
            "between them?",
            eigenvalues=tex(eigenvalues),
            scores=tex(centre + offset),
            centre=tex(centre),
        ),
        math.sqrt(squared),
        msg(
            "${working}$, so $D = {distance}$. Along a component with a small variance, even a small difference adds "
            "a lot to the distance.",
            working=f"D^2 = {terms[0]} + {terms[1]} = {tex(squared)}",
            distance=tex(math.sqrt(squared)),
        ),
        mistakes=[
            (squared, msg("That is the squared distance.")),
            (math.hypot(*offset), msg("That is the Euclidean distance. Divide each square by its eigenvalue.")),
            (math.hypot(*offset / eigenvalues), msg("An eigenvalue is already a variance, so do not square it.")),
        ],
    )


@titled(msg("The fewest components that are enough"))
def fewest_components(draw: Draw) -> Question | None:
    method = draw.pick(["raw", "snv"])
    target = draw.integer(20, 41)
    components = find_components(mayonnaise(), Preparation(method))
    counts = []
    for k in range(1, len(components.eigenvalues) + 1):
        counts.append(name_spectra(mayonnaise(), components, k).correct)
        if counts[-1] >= target:
            break
    if counts[-1] < target:
        return None
    if method == "raw":
        given = msg("Open the tab “Name the oil”, and choose the raw spectra and the pooled Mahalanobis distance.")
    else:
        given = msg("Open the tab “Name the oil”, and choose SNV and the pooled Mahalanobis distance.")
    asked = msg(
        "What is the smallest number of components that classifies at least {target} test spectra correctly?",
        target=target,
    )
    return Question(
        sentences(given, asked),
        len(counts),
        msg(
            "Starting from one component, the numbers correct are {counts}. If you choose the number of components by "
            "looking at the test set, the test accuracy is too optimistic. That is why the tab “How many "
            "components?” uses cross-validation.",
            counts=listed(counts),
        ),
        mistakes=[(len(counts) + 1, msg("Fewer are enough. Start from one component, and add one at a time."))],
    )


@titled(msg("The first score of PLS-DA"))
def first_pls_score(draw: Draw) -> Question:
    mean = np.array(draw.integers(10, 20, 3))
    half_gap = np.array([draw.integer(1, 4), draw.integer(-4, -1), draw.integer(1, 3)])
    centred = np.array([draw.integer(2, 6), draw.integer(-3, 0), draw.integer(1, 5)])
    gap = 2 * half_gap
    length = float(np.linalg.norm(gap))
    answer = float(gap @ centred / length)
    return Question(
        msg(
            "Two classes of equal size have the mean spectra ${first}$ and ${second}$. The first weight vector of "
            "PLS-DA is the unit vector that points from the second mean to the first. What is the first score of "
            "the spectrum ${spectrum}$?",
            first=tex(mean + half_gap),
            second=tex(mean - half_gap),
            spectrum=tex(mean + centred),
        ),
        answer,
        msg(
            "Subtract the mean of all the spectra, ${mean}$, and multiply by the unit vector: ${working}$.",
            mean=tex(mean),
            working=rf"t = {tex(centred)} \cdot {tex(gap)} / {tex(length)} = {tex(answer)}",
        ),
        mistakes=[
            (answer * length, msg("Divide the difference of the means by its length, to make a unit vector.")),
            (float(gap @ (mean + centred) / length), msg("First subtract the mean of all the spectra.")),
        ],
    )


QUESTIONS = (scattered_light, slope_of_a_spectrum, mahalanobis_distance, fewest_components, first_pls_score)
