"""Practice on scaling, centroids and nearest neighbours."""

import numpy as np

from prcore.classify.knn import KNN
from prcore.classify.nearest_centroid import NearestCentroid
from prcore.evaluate.cross_validation import leave_one_out
from prcore.features.scaler import Scaler
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question
from prcore.primitives.distances import lengths
from prcore.studies.strata import STRATA, soils
from prcore.text.lists import listed

PAIR = STRATA[:2]


def scaled_distance(draw: Draw) -> Question | None:
    data = soils(PAIR, ("Co", "Zn"))
    centroid, scale = NearestCentroid().fit(data.X, data.y).centroids_[0].round(1), Scaler().fit(data.X).scale_.round(1)
    x = np.array([draw.integer(7, 14), draw.integer(30, 110)])
    gaps = (x - centroid) / scale
    answer = float(lengths(gaps))
    if np.abs(gaps).min() < 0.3:
        return None
    return Question(
        f"The Argovian centroid has {centroid[0]} mg/kg of cobalt and {centroid[1]} of zinc. The standard deviations "
        f"of these metals are {scale[0]} and {scale[1]}. After standardising, what is the Euclidean distance from "
        f"that centroid to a sample with {x[0]} of cobalt and {x[1]} of zinc?",
        answer,
        "The means cancel in a difference, so divide each gap by its standard deviation: "
        rf"$\sqrt{{{term(gaps[0])}^2 + {term(gaps[1])}^2}} = {tex(answer)}$.",
        mistakes=[
            (float(lengths(x - centroid)), "That is in mg/kg, where zinc rules. Standardise first."),
            (answer**2, "Take the square root."),
            (float(lengths(gaps, 1)), "That is the Manhattan distance."),
        ],
    )


def smallest_winning_k(draw: Draw) -> Question | None:
    x, y = np.array(sorted(draw.sample(range(2, 40), 9))) / 10, np.array([draw.pick(PAIR) for _ in range(9)])
    if y[0] != PAIR[0] or min((y == name).sum() for name in PAIR) < 2:
        return None
    turning = [k for k in (3, 5, 7, 9) if KNN(k).fit(x[:, None], y).predict([[0]])[0] == PAIR[1]]
    if not turning:
        return None
    k, first = turning[0], y.tolist().index(PAIR[1]) + 1
    return Question(
        f"A sample's distances to Argovian samples are {listed(x[y == PAIR[0]])}. Its distances to Kimmeridgian "
        f"samples are {listed(x[y == PAIR[1]])}. What is the smallest odd k for which the vote is Kimmeridgian?",
        k,
        f"From nearest to farthest, the voters are {', '.join(name[0] for name in y)}. Kimmeridgian first has a "
        f"majority at k = {k}, with {(y[:k] == PAIR[1]).sum()} votes.",
        mistakes=[(first, "That brings in the first Kimmeridgian voter. It needs a majority.")],
    )


def leave_one_out_by_hand(draw: Draw) -> Question | None:
    x = np.array([draw.sample(range(10, 70), 4), draw.sample(range(45, 130), 4)]).reshape(-1, 1) / 10
    y, gaps = np.repeat(PAIR, 4), np.diff(np.sort(x[:, 0])).round(1)
    if not gaps.all() or not np.diff(gaps).all():  # a sample would have two nearest neighbours
        return None
    test = leave_one_out(KNN(1), x, y)
    if test.correct == len(y):
        return None
    return Question(
        f"Four Argovian samples have {listed(np.sort(x[:4, 0]))} mg/kg of cobalt. Four Kimmeridgian samples have "
        f"{listed(np.sort(x[4:, 0]))}. How many of the eight does the nearest-neighbour rule (k = 1) get right "
        "under leave-one-out?",
        test.correct,
        "Give each sample the stratum of the nearest other sample. That goes wrong for "
        f"{listed(np.sort(x[test.predicted != y, 0]))}, which leaves {test.correct} right.",
        mistakes=[
            (len(y), "A sample that is left out cannot be its own neighbour."),
            (len(y) - test.correct, "That is how many it gets wrong."),
        ],
    )


QUESTIONS = (scaled_distance, smallest_winning_k, leave_one_out_by_hand)
