"""The answers of the labs."""

import math
import re

import numpy as np
from scipy import fft, optimize, special, stats
from scipy.cluster import hierarchy
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import mutual_info_score, silhouette_samples
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.neighbors import KernelDensity
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.studies.worked_answers.shared import column, first, parameters


def slope(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def misclassified(a, *samples):
    signed = [sign * np.append(x, 1) for x, sign in zip(samples, (1, -1, 1, -1), strict=True)]
    return [y for y in signed if a @ y <= 0]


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


def linear_classifiers__next_correction(a, x1, x2, x3, x4):
    return a + misclassified(a, x1, x2, x3, x4)[0]


def linear_classifiers__batch_correction(a, x1, x2, x3, x4):
    return a + sum(misclassified(a, x1, x2, x3, x4))


def linear_classifiers__least_squares_boundary(class_a, class_b):
    line = stats.linregress([*class_a, *class_b], [-1, -1, 1, 1])
    return -line.intercept / line.slope


def linear_classifiers__step_towards_the_margin(a, m, y):
    return a - optimize.approx_fprime(a, lambda a: (a @ y - 1) ** 2 / 2) / m


def neural_networks__forward_pass(w1, b1, w2, b2, x):
    return special.expit(w2 * special.expit(w1 * x + b1) + b2)


def neural_networks__weight_change(a, y, t, eta):
    return -eta * slope(lambda step: (t - special.expit(special.logit(y) + step * a)) ** 2 / 2, 0)


def neural_networks__hidden_delta(w1, b1, w2, b2, x, t):
    return -slope(lambda net: (t - special.expit(w2 * special.expit(net) + b2)) ** 2 / 2, w1 * x + b1)


def neural_networks__widest_within_budget(d, budget):
    return first(lambda u: parameters(d, u + 1, u + 1, 1) > budget)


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


def svm__multiplier_of_two_samples(negative, positive):
    return SVC(kernel="linear", C=1e6).fit([negative, positive], [-1, 1]).dual_coef_.max()


def svm__cost_of_entering_the_margin(w, b, C, x, y):
    return C * max(0, 1 - y * (w @ x + b))


def svm__kernel_decision(b, alpha, positive, negative, x):
    return polynomial_kernel([x], [positive, negative], degree=2, gamma=1, coef0=1)[0] @ [alpha, -alpha] + b


def svm__adding_a_sample(w, b, x, y):
    return "The margin narrows" if y * (w @ x + b) < 1 else "The SVM stays as it is"


def trees__information_gain(left_a, left_b, right_a, right_b):
    return mutual_info_score(None, None, contingency=np.array([[left_a, left_b], [right_a, right_b]])) / math.log(2)


def trees__pruning_price(first, second, third):
    X = np.repeat([0, 1, 2], [first, second, third])
    return DecisionTreeClassifier().cost_complexity_pruning_path(column(X), X == 1).ccp_alphas[-1]


def trees__regression_prediction(targets, x):
    return DecisionTreeRegressor(max_depth=1).fit(column(range(1, 7)), targets).predict([[x]])[0]


def trees__out_of_bag_votes(trees, n):
    return trees * stats.binom.pmf(0, n, 1 / n)
