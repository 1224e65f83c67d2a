"""The answers of the case studies."""

import math
import re
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import optimize, signal, stats
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import connected_components
from scipy.spatial import distance
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from tests.studies.worked_answers.shared import column, first, parameters

DATASETS = Path(__file__).parents[3] / "datasets"


def hebb(first, second):
    return (np.outer(first, first) + np.outer(second, second)) / 5 * (1 - np.eye(5))


def eigenfaces__distance_from_face_space(mean, u1, u2, x):
    return math.sqrt(np.linalg.lstsq(np.column_stack([u1, u2]), x - mean)[1][0])


def eigenfaces__how_many_eigenfaces(each, people, side):
    pictures = np.random.default_rng(0).random((each * people, side**2))
    return np.linalg.matrix_rank(np.cov(pictures.T), tol=1e-9)


def eigenfaces__known_face_or_not(known, new, distance, face, match):
    to_people = [math.dist(scores, new) for scores in known.reshape(3, 2)]
    if distance > face:
        return "Not a face"
    return "Stranger" if min(to_people) > match else f"Person {np.argmin(to_people) + 1}"


def iris__mahalanobis_distance(mean, covariance, x):
    return distance.mahalanobis(x, mean, np.linalg.inv(covariance.reshape(2, 2))) ** 2


def iris__posterior_from_terms(squared1, determinant1, squared2, determinant2, prior1, prior2):
    versicolor = prior1 * math.exp(-squared1 / 2) / math.sqrt(math.exp(determinant1))
    virginica = prior2 * math.exp(-squared2 / 2) / math.sqrt(math.exp(determinant2))
    return versicolor / (versicolor + virginica)


def iris__numbers_to_estimate(c, d, text):
    return c * d + len(np.triu_indices(d)[0]) * (1 if "pooled" in text else c)


def iris__runs_needed(runs, now, wanted):
    return (now * math.sqrt(runs) / wanted) ** 2


def medical_diagnosis__posterior(prevalence, healthy, infected):
    odds = prevalence / (1 - prevalence) * infected / healthy
    return odds / (1 + odds)


def medical_diagnosis__cut_point(sd, mean, prevalence):
    def error(cut):
        return (1 - prevalence) * stats.norm.sf(cut, 0, sd) + prevalence * stats.norm.cdf(cut, mean, sd)

    return optimize.minimize_scalar(error, bounds=(0, mean + 4 * sd)).x


def medical_diagnosis__expected_cost(alarms, alarm_cost, misses, miss_cost, prevalence):
    return np.average([alarms / 100 * alarm_cost, misses / 100 * miss_cost], weights=[1 - prevalence, prevalence])


def medical_diagnosis__doubled_cost(alarm_cost, miss_cost, text):
    x = np.linspace(-1, 3, 4001)

    def width(alarm, miss):  # for the page's own test
        return np.sum(miss * 0.1 * stats.norm.pdf(x, 1, 0.1) > alarm * 0.9 * stats.norm.pdf(x, 0, 0.3))

    alarm = alarm_cost * (1 if "a miss doubles" in text else 2)
    miss = miss_cost * (1 if "a false alarm doubles" in text else 2)
    change = np.sign(width(alarm, miss) - width(alarm_cost, miss_cost))
    return {-1: "It narrows", 0: "It stays the same", 1: "It widens"}[change]


def noisy_letters__weights_to_learn(letters, columns, rows, hidden):
    return parameters(columns * rows, hidden, letters)


def noisy_letters__sum_at_one_neuron(first, second, state, neuron):
    return hebb(first, second)[neuron - 1] @ state


def noisy_letters__energy_of_a_negative(first, second):
    return -(-first @ hebb(first, second) @ -first) / 2


def noisy_letters__two_steps_of_recall(weights, start):
    W = weights.reshape(2, 2)
    return np.clip(W @ np.clip(W @ start, -1, 1), -1, 1)


def ore__correlation_of_two_cores(first, second):
    return stats.pearsonr(first, second).statistic


def ore__next_action(similarities, text):
    s = distance.squareform(similarities)
    a, b = ("ABCDE".index(name) for name in re.search(r"the pair (\w\w)", text)[1])
    _, groups = connected_components(s > s[a, b])
    if groups[a] == groups[b]:
        return "Skip the pair"
    alone = np.sum(np.bincount(groups)[groups[[a, b]]] == 1)
    return ("Merge two groups", "Add to a group", "Start a group")[alone]


def ore__groups_at_a_threshold(similarities, threshold):
    return connected_components(distance.squareform(similarities) >= threshold)[0]


def ore__threshold_for_one_group(similarities):
    return 1 - hierarchy.linkage(1 - similarities, "single")[-1, 2]


def spectra__scattered_light(values, factor, offset):
    return stats.zscore(factor * values + offset, ddof=1)[-1]


def spectra__slope_of_a_spectrum(spacing, readings):
    return signal.savgol_filter(readings + 0.3, 5, 2, deriv=1, delta=spacing)[2]


def spectra__mahalanobis_distance(eigenvalues, scores, centre):
    return distance.seuclidean(scores, centre, eigenvalues)


def spectra__first_pls_score(first, second, spectrum):
    model = PLSRegression(1, scale=False).fit([first, second], [1, 0])
    return model.transform([spectrum])[0, 0] * np.sign(model.y_loadings_[0, 0])


def spectra__fewest_components(target, text):
    table = pd.read_csv(DATASETS / "mayonnaise.csv")
    y = table.pop("oil_type").to_numpy()
    train = table.pop("train").to_numpy()
    X = stats.zscore(table.to_numpy(), axis=1) if "SNV" in text else table.to_numpy()
    scores = PCA(svd_solver="full").fit(X[train]).transform(X)

    def correct(k):
        centres = pd.DataFrame(scores[train, :k]).groupby(y[train]).mean()
        residuals = scores[train, :k] - centres.loc[y[train]].to_numpy()
        to_centres = distance.cdist(
            scores[~train, :k], centres, "mahalanobis", VI=np.linalg.inv(residuals.T @ residuals)
        )
        return np.sum(centres.index[to_centres.argmin(axis=1)] == y[~train])

    return first(lambda k: correct(k) >= target)


def strata__scaled_distance(centroid, deviations, sample):
    return distance.seuclidean(sample, centroid, deviations**2)


def strata__smallest_winning_k(argovian, kimmeridgian):
    X = column(argovian, kimmeridgian)
    y = np.arange(len(X)) >= len(argovian)
    return first(lambda k: k % 2 and KNeighborsClassifier(k).fit(X, y).predict([[0]])[0])


def strata__leave_one_out_by_hand(argovian, kimmeridgian):
    X = column(argovian, kimmeridgian)
    return cross_val_score(KNeighborsClassifier(1), X, np.repeat([0, 1], 4), cv=LeaveOneOut()).sum()


def thyroid__next_correction(a, z):
    normal = np.append(z, 1) / np.linalg.norm([*z, 1])
    return (np.eye(3) - 2 * np.outer(normal, normal)) @ a  # Householder's reflection


def thyroid__score_of_a_new_person(means, deviations, w, b, rt3u, t4):
    return w[0] * (rt3u - means[0]) / deviations[0] + w[1] * (t4 - means[1]) / deviations[1] + b


def thyroid__predictive_ability(each, trained, missed, alarms):
    return 1 - (missed + alarms) / (2 * (each - trained))


def thyroid__will_it_stop(patients, normal):
    apart = patients.max() < normal.min() or patients.min() > normal.max()
    return "Yes, from any starting weights" if apart else "No, never"
