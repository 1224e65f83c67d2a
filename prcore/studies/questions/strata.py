"""Practice on scaling, centroids and nearest neighbours."""

import math

import numpy as np

from prcore.classify.knn import KNN
from prcore.classify.nearest_centroid import NearestCentroid
from prcore.evaluate.cross_validation import leave_one_out
from prcore.features.scaler import Scaler
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question, titled
from prcore.studies.strata import STRATA, soils
from prcore.text.lists import listed
from prcore.text.messages import msg

PAIR = STRATA[:2]
KIMMERIDGIAN = PAIR[1]


@titled(msg("Distance after standardising"))
def scaled_distance(draw: Draw) -> Question | None:
    data = soils(PAIR, ("Co", "Zn"))
    centroid = NearestCentroid().fit(data.X, data.y).centroids_[0].round(1)
    deviations = Scaler().fit(data.X).scale_.round(1)
    x = np.array([draw.integer(7, 14), draw.integer(30, 110)])
    gaps = (x - centroid) / deviations
    if np.abs(gaps).min() < 0.3:
        return None
    answer = math.hypot(*gaps)
    return Question(
        msg(
            "The Argovian centroid has {centroid} mg/kg of cobalt and zinc. The standard deviations of these metals "
            "are {deviations}. After standardising, what is the Euclidean distance from that centroid to a sample "
            "with {sample} mg/kg?",
            centroid=listed(centroid),
            deviations=listed(deviations),
            sample=listed(x),
        ),
        answer,
        msg(
            "The means cancel in a difference, so divide each difference by its standard deviation: ${working}$.",
            working=rf"\sqrt{{{term(gaps[0])}^2 + {term(gaps[1])}^2}} = {tex(answer)}",
        ),
        mistakes=[
            (math.dist(x, centroid), msg("That is the distance in mg/kg, which zinc dominates. Standardise first.")),
            (answer**2, msg("Take the square root.")),
            (np.abs(gaps).sum(), msg("That is the Manhattan distance.")),
        ],
    )


@titled(msg("The k at which the vote changes"))
def smallest_winning_k(draw: Draw) -> Question | None:
    distances = np.array(sorted(draw.sample(range(2, 40), 9))) / 10
    y = np.array([draw.pick(PAIR) for _ in range(9)])
    kimmeridgian = y == KIMMERIDGIAN
    if kimmeridgian[0] or not 2 <= kimmeridgian.sum() <= 7:
        return None
    for k in (3, 5, 7, 9):
        if KNN(k).fit(distances[:, None], y).predict([[0]])[0] == KIMMERIDGIAN:
            break
    else:
        return None
    first_kimmeridgian = int(kimmeridgian.argmax()) + 1
    return Question(
        msg(
            "A sample's distances to Argovian samples are {argovian}. Its distances to Kimmeridgian samples are "
            "{kimmeridgian}. What is the smallest odd $k$ for which KNN classifies it as Kimmeridgian?",
            argovian=listed(distances[~kimmeridgian]),
            kimmeridgian=listed(distances[kimmeridgian]),
        ),
        k,
        msg(
            "From nearest to farthest, the neighbours are {initials}. Kimmeridgian first has a majority at $k = {k}$, "
            "with {votes} votes.",
            initials=listed(name[0] for name in y),
            k=k,
            votes=kimmeridgian[:k].sum(),
        ),
        mistakes=[
            (first_kimmeridgian, msg("That includes the first Kimmeridgian neighbour, but a majority is needed.")),
        ],
    )


@titled(msg("Leave-one-out by hand"))
def leave_one_out_by_hand(draw: Draw) -> Question | None:
    x = np.array(draw.sample(range(10, 70), 4) + draw.sample(range(45, 130), 4)) / 10
    y = np.repeat(PAIR, 4)
    gaps = np.diff(np.sort(x)).round(1)
    if not gaps.all() or not np.diff(gaps).all():  # a sample would have two nearest neighbours
        return None
    test = leave_one_out(KNN(1), x[:, None], y)
    if test.correct == len(y):
        return None
    return Question(
        msg(
            "Four Argovian samples have {argovian} mg/kg of cobalt. Four Kimmeridgian samples have {kimmeridgian}. In "
            "a leave-one-out test, how many of the eight does the nearest-neighbour rule ($k = 1$) classify correctly?",
            argovian=listed(np.sort(x[:4])),
            kimmeridgian=listed(np.sort(x[4:])),
        ),
        test.correct,
        msg(
            "Give each sample the class of the nearest other sample. That is wrong for {wrong}, so the number correct "
            "is {correct}.",
            wrong=listed(np.sort(x[test.predicted != y])),
            correct=test.correct,
        ),
        mistakes=[
            (len(y), msg("A sample that is left out cannot be its own neighbour.")),
            (len(y) - test.correct, msg("That is the number that it misclassifies.")),
        ],
    )


QUESTIONS = (scaled_distance, smallest_winning_k, leave_one_out_by_hand)
