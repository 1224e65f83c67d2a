"""Every practice answer, worked out again from what the prompt says, with no help from prcore.

Each function is named page__question. Its arguments are the prompt's figures as the student reads them, by the
names that the message gives them, and `text`, the whole prompt.
"""

import itertools
import math
import re
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import fft, optimize, signal, special, stats
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import connected_components
from scipy.spatial import distance
from sklearn.cluster import KMeans
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import mutual_info_score, silhouette_samples
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

DATASETS = Path(__file__).parents[2] / "datasets"


def column(*values):
    return np.hstack(values)[:, None]


def first(condition, start=1):
    return next(k for k in itertools.count(start) if condition(k))


def slope(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def adaboost__say_of_a_learner(missed):
    return special.logit(1 - missed.sum()) / 2


def adaboost__next_weight(n, misses, text):
    weights = np.ones(n)
    weights[:misses] *= (n - misses) / misses  # Freund and Schapire's form of the update
    return weights[0 if "that it misclassified" in text else -1] / weights.sum()


def adaboost__weighted_vote(errors, votes):
    return special.logit(1 - errors) @ votes / 2


def adaboost__rounds_needed(n, error):
    return first(lambda rounds: (4 * error * (1 - error)) ** (rounds / 2) < 1 / n)


def clustering__next_centres(values, start):
    return KMeans(2, init=column(start), max_iter=1).fit(column(values)).cluster_centers_[:, 0]


def clustering__responsibility(mixture, x):
    weights, means, deviations, _ = mixture.reshape(2, 4).T  # each term reads: weight N(mean, deviation^2)
    joint = weights * stats.norm.pdf(x, means, deviations)
    return joint[0] / joint.sum()


def clustering__fuzzy_membership(distances):
    return 1 / ((distances[0] / distances) ** 2).sum()


def clustering__silhouette_of_a_point(first, second, value):
    return silhouette_samples(column(first, second), [0, 0, 0, 1, 1, 1])[list(first).index(value)]


def clustering__third_join(values, text):
    return hierarchy.linkage(column(values), re.search(r"(\w+) linkage", text)[1])[2, 2]


def dct__one_coefficient(pixels, u):
    return fft.dct(pixels, norm="ortho")[u]


def dct__quality_after_a_threshold(values, least):
    F = np.pad(values, (0, 64 - len(values))).reshape(8, 8)
    error = fft.idctn(F, norm="ortho") - fft.idctn(np.where(abs(F) < least, 0, F), norm="ortho")
    return 20 * math.log10(255 / math.sqrt(np.mean(error**2)))


def dct__brighter_block(before, added):
    F = np.zeros((8, 8))
    F[0, 0] = before
    return fft.dctn(fft.idctn(F, norm="ortho") + added, norm="ortho")[0, 0]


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


def fisher__best_direction(mean1, mean2, scatter):
    return np.linalg.solve(scatter.reshape(2, 2), mean1 - mean2)


def fisher__criterion_of_a_direction(mean1, mean2, scatter, w):
    between = np.outer(mean1 - mean2, mean1 - mean2)
    return (w @ between @ w) / (w @ scatter.reshape(2, 2) @ w)


def fisher__threshold_with_priors(first, second, w, prior):
    pooled = math.sqrt((first.var(ddof=1) + second.var(ddof=1)) / 2)

    def log_odds(x):
        return stats.norm.logpdf(x, first.mean(), pooled) - stats.norm.logpdf(x, second.mean(), pooled)

    return w * optimize.brentq(lambda x: log_odds(x) + special.logit(prior), -100, 100)


def fisher__number_of_axes(c, d):
    X = np.random.default_rng(0).random((20 * c, d))
    return LinearDiscriminantAnalysis().fit_transform(X, np.arange(20 * c) % c).shape[1]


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


def misclassified(a, *samples):
    signed = [sign * np.append(x, 1) for x, sign in zip(samples, (1, -1, 1, -1), strict=True)]
    return [y for y in signed if a @ y <= 0]


def linear_classifiers__next_correction(a, x1, x2, x3, x4):
    return a + misclassified(a, x1, x2, x3, x4)[0]


def linear_classifiers__batch_correction(a, x1, x2, x3, x4):
    return a + sum(misclassified(a, x1, x2, x3, x4))


def linear_classifiers__least_squares_boundary(class_a, class_b):
    line = stats.linregress([*class_a, *class_b], [-1, -1, 1, 1])
    return -line.intercept / line.slope


def linear_classifiers__step_towards_the_margin(a, m, y):
    return a - optimize.approx_fprime(a, lambda a: (a @ y - 1) ** 2 / 2) / m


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


def neural_networks__forward_pass(w1, b1, w2, b2, x):
    return special.expit(w2 * special.expit(w1 * x + b1) + b2)


def neural_networks__weight_change(a, y, t, eta):
    return -eta * slope(lambda step: (t - special.expit(special.logit(y) + step * a)) ** 2 / 2, 0)


def neural_networks__hidden_delta(w1, b1, w2, b2, x, t):
    return -slope(lambda net: (t - special.expit(w2 * special.expit(net) + b2)) ** 2 / 2, w1 * x + b1)


def parameters(*layers):
    return sum(inputs * units + units for inputs, units in itertools.pairwise(layers))


def neural_networks__widest_within_budget(d, budget):
    return first(lambda u: parameters(d, u + 1, u + 1, 1) > budget)


def noisy_letters__weights_to_learn(letters, columns, rows, hidden):
    return parameters(columns * rows, hidden, letters)


def hebb(first, second):
    return (np.outer(first, first) + np.outer(second, second)) / 5 * (1 - np.eye(5))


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


def parzen__gaussian_windows(samples, h, x):
    return math.exp(KernelDensity(bandwidth=h).fit(column(samples)).score([[x]]))


def parzen__neighbour_estimate(samples, k, x):
    return k / (len(samples) * 2 * np.sort(abs(samples - x))[k - 1])


def parzen__box_posterior(class_a, class_b, h, x):
    a, b = (stats.uniform.pdf(x, samples - h / 2, h).mean() for samples in (class_a, class_b))
    return a / (a + b)


def pca__share_of_the_first_axis(covariance):
    eigenvalues = np.linalg.svd(covariance.reshape(2, 2), compute_uv=False)
    return eigenvalues[0] / eigenvalues.sum()


def pca__components_needed(eigenvalues, wanted):
    spokes = np.diag(np.sqrt(eigenvalues))
    return PCA(wanted).fit(np.vstack([spokes, -spokes])).n_components_


def pca__autocorrelation_error(mean, covariance):
    def error(angle):  # E[(v·x)²] along the direction v that is dropped
        v = np.array([math.cos(angle), math.sin(angle)])
        return v @ covariance.reshape(2, 2) @ v + (v @ mean) ** 2

    return min(map(error, np.linspace(0, math.pi, 2000)))


def pca__change_of_units(covariance, feature, factor, text):
    X = np.random.default_rng(0).multivariate_normal([0, 0], covariance.reshape(2, 2), 2000)
    loadings = []
    for data in (X, X * np.where(np.array([1, 2]) == feature, factor, 1)):
        scaled = stats.zscore(data) if "correlation matrix" in text else data
        loadings.append(abs(PCA(1).fit(scaled).components_[0]))
    if np.allclose(*loadings):
        return "It stays where it is"
    return f"It turns towards feature {np.argmax(loadings[1] - loadings[0]) + 1}"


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


def svm__multiplier_of_two_samples(negative, positive):
    return SVC(kernel="linear", C=1e6).fit([negative, positive], [-1, 1]).dual_coef_.max()


def svm__cost_of_entering_the_margin(w, b, C, x, y):
    return C * max(0, 1 - y * (w @ x + b))


def svm__kernel_decision(b, alpha, positive, negative, x):
    return polynomial_kernel([x], [positive, negative], degree=2, gamma=1, coef0=1)[0] @ [alpha, -alpha] + b


def svm__adding_a_sample(w, b, x, y):
    return "The margin narrows" if y * (w @ x + b) < 1 else "The SVM stays as it is"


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


def trees__information_gain(left_a, left_b, right_a, right_b):
    return mutual_info_score(None, None, contingency=np.array([[left_a, left_b], [right_a, right_b]])) / math.log(2)


def trees__pruning_price(first, second, third):
    X = np.repeat([0, 1, 2], [first, second, third])
    return DecisionTreeClassifier().cost_complexity_pruning_path(column(X), X == 1).ccp_alphas[-1]


def trees__regression_prediction(targets, x):
    return DecisionTreeRegressor(max_depth=1).fit(column(range(1, 7)), targets).predict([[x]])[0]


def trees__out_of_bag_votes(trees, n):
    return trees * stats.binom.pmf(0, n, 1 / n)
