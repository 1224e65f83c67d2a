"""Partial least squares discriminant analysis (PLS-DA): the few directions that covary most with the classes."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier, Transformer
from prcore.features.eigenaxes import fix_signs
from prcore.primitives.moments import centre
from prcore.progress import track
from prcore.validation import Array, check_count, group_codes

INNER_FOLDS = 5
_ROUNDING = 1e-12  # of the largest possible covariance: less than this is rounding error


class Components(NamedTuple):
    """A row for each of k components."""

    weights: Array  # w (k, d): each acts on what the earlier components leave of x
    axes: Array  # r (k, d): the same, for x itself, so that the score is t = r·(x − μ)
    loadings: Array  # p (k, d): x − μ ≈ Σ t p
    class_loadings: Array  # q (k, c): y − ȳ ≈ Σ t q
    explained: Array  # (k,): the sum of squares of Y that each accounts for


def covariance_direction(S: Array) -> Array:
    """The unit vector w (d,) whose scores covary most with the classes. S = AᵀY (d, c), and w maximises ‖Sᵀw‖."""
    _, eigenvectors = np.linalg.eigh(S.T @ S)  # c × c, which is far smaller than SSᵀ
    w = S @ eigenvectors[:, -1]  # SSᵀw = λw, for the largest λ
    return w / np.sqrt(w @ w)


def pls_components(A: Array, Y: Array, most: int) -> Components:
    """Up to `most` components, for centred samples A (n, d) and their centred class indicators Y (n, c)."""
    W, R, P = np.zeros((3, most, A.shape[1]))
    Q = np.zeros((most, Y.shape[1]))
    explained = np.zeros(most)
    S = A.T @ Y
    nothing = _ROUNDING**2 * np.vdot(A, A) * np.vdot(Y, Y)
    k = 0
    while k < most and np.vdot(S, S) > nothing:
        W[k] = covariance_direction(S)
        R[k] = W[k] - (P[:k] @ W[k]) @ R[:k]  # r = w − Σⱼ (pⱼ·w) rⱼ ignores what the earlier components hold
        t = A @ R[k]
        squares = t @ t
        P[k] = t @ A / squares  # p = Aᵀt / tᵀt
        Q[k] = t @ Y / squares  # q = Yᵀt / tᵀt
        explained[k] = squares * (Q[k] @ Q[k])
        S -= np.outer(P[k], squares * Q[k])  # S = (A − t pᵀ)ᵀY is the covariance that is left
        k += 1
    return Components(W[:k], R[:k], P[:k], Q[:k], explained[:k])


def vip(weights: Array, explained: Array) -> Array:
    """Each feature's importance in the projection (d,): VIPᵢ = √(d Σⱼ SSⱼ wⱼᵢ² / Σⱼ SSⱼ). Its mean square is 1."""
    d = weights.shape[1]
    shares = explained / explained.sum()
    return np.sqrt(d * (shares @ weights**2))


def held_out_errors(X: Array, Y: Array, fold: Array, most: int) -> Array:
    """The mean squared error ‖y − ŷ‖² (most,) on held-out rows, with 1, 2, ... components."""
    errors = np.zeros(most)
    for number in track(np.unique(fold)):
        held_out = fold == number
        mean, A = centre(X[~held_out])
        shares, centred = centre(Y[~held_out])
        found = pls_components(A, centred, most)
        scores = (X[held_out] - mean) @ found.axes.T
        missed = Y[held_out] - shares
        for k in range(most):
            if k < len(found.axes):
                missed -= np.outer(scores[:, k], found.class_loadings[k])  # ŷ = ȳ + Σ t q
            errors[k] += np.vdot(missed, missed)
    return errors / len(X)


def dealt_folds(A: Array, codes: Array, groups: Array) -> Array:
    """Each row's fold (n,). The groups are dealt round like cards, class after class.

    They are put in order by their distance from the mean, so that neither row order nor class names matter.
    """
    distances = np.einsum("ij,ij->i", A, A)
    class_distances = np.bincount(codes, distances)[codes]
    in_order = groups[np.lexsort((distances, class_distances))]
    _, first_seen = np.unique(in_order, return_index=True)
    turn = first_seen.argsort().argsort()
    return turn[groups] % INNER_FOLDS


@dataclass(eq=False)
class PLSDA(Classifier, Transformer):
    """Predict each class's indicator, 1 or 0, from a few PLS components, and choose the class of the largest.

    n_components: how many to use, if the data have so many. By default, the number from c − 1 to `max_components`
        with the least squared error in a five-fold cross-validation within the training rows.

    The features are centred but not scaled. Fitted: `n_components_`, `mean_` (d,), `components_` (k, d), which
    give the scores, `weights_` (k, d), `loadings_` (k, d), `class_loadings_` (k, c), `explained_ratio_` (k,) of
    the indicators' variance, `vip_` (d,), and `errors_`, the cross-validated errors, which is empty if none ran.
    """

    n_components: int | None = None
    max_components: int = 25

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """`groups` has a value for each row. Rows that share one stay together while the components are counted."""
        X, codes = self._fit_labelled(X, y)
        Y = np.eye(len(self.classes_))[codes]
        self.mean_, A = centre(X)
        self.shares_, centred = centre(Y)
        self.errors_ = np.empty(0)
        members = np.arange(len(X)) if groups is None else group_codes(groups, len(X))
        found = pls_components(A, centred, self._count(A, Y, codes, members))
        self.weights_ = fix_signs(found.weights.copy())  # −w would do as well as w, so always choose the same one
        signs = np.sign(np.vecdot(self.weights_, found.weights))[:, None]
        self.components_ = signs * found.axes
        self.loadings_ = signs * found.loadings
        self.class_loadings_ = signs * found.class_loadings
        self.explained_ratio_ = found.explained / np.vdot(centred, centred)
        self.vip_ = vip(found.weights, found.explained)
        self.n_components_ = len(found.axes)
        return self

    def _count(self, A: Array, Y: Array, codes: Array, groups: Array) -> int:
        possible = min(len(A) - 1, A.shape[1])
        if self.n_components is not None:
            check_count("n_components", self.n_components)
            return min(self.n_components, possible)
        check_count("max_components", self.max_components)
        most = min(self.max_components, possible)
        fewest = min(most, len(self.classes_) - 1)  # c class means span c − 1 dimensions
        if fewest == most or not groups.any():  # nothing to choose, or nothing to hold out
            return fewest
        self.errors_ = held_out_errors(A, Y, dealt_folds(A, codes, groups), most)
        return fewest + int(self.errors_[fewest - 1 :].round(10).argmin())

    def transform(self, X: ArrayLike) -> Array:
        """The scores t (n, k)."""
        return self._scores(X)

    def _scores(self, X: ArrayLike) -> Array:
        return (self._new_input(X) - self.mean_) @ self.components_.T  # t = r·(x − μ)

    def indicators(self, X: ArrayLike) -> Array:
        """The predicted indicators ŷ (n, c). Each row sums to 1, but they may lie below 0 or above 1."""
        return self._scores(X) @ self.class_loadings_ + self.shares_  # ŷ = ȳ + Σ t q

    def decision_function(self, X: ArrayLike) -> Array:
        """The indicators (n, c) or, for two classes, the second less the first (n,)."""
        predicted = self.indicators(X)
        if len(self.classes_) == 2:
            return predicted[:, 1] - predicted[:, 0]
        return predicted

    def predict(self, X: ArrayLike) -> Array:
        largest = self.indicators(X).argmax(axis=1)
        return self.classes_[largest]
