"""Classifying and fitting with a network trained by back-propagation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from prcore.base import Classifier, Estimator, Regressor, Seed
from prcore.errors import InputError
from prcore.features.pca import principal_axes_by_gram
from prcore.neural.batch import batch
from prcore.neural.levenberg_marquardt import check_size, levenberg_marquardt
from prcore.neural.network import OUTPUTS, Network, Training
from prcore.neural.online import online
from prcore.primitives.distances import row_blocks
from prcore.primitives.moments import spread
from prcore.progress import track
from prcore.validation import Array, as_column, as_numbers, check_choice, check_count, check_positive

SOLVERS = ("online", "batch", "lm")
RATES = {"logistic": 0.5, "softmax": 0.1}  # default learning rates, by the kind of output
PATIENCE = {"batch": 100, "lm": 5}  # epochs over which the error must fall by `tol`
WIDE = 256  # features, from which it pays to train within the span of a few samples


class Snapshot(NamedTuple):
    epoch: int
    error: float
    network: Network


@dataclass(eq=False)
class Backprop(Estimator):
    """A network of logistic hidden units, trained to lower its error E summed over the samples.

    hidden: the units in each hidden layer, such as (5, 5).
    solver: "online" (a correction after each sample), "batch" (gradient descent with momentum) or
        "lm" (Levenberg-Marquardt: very few epochs, for small networks).
    learning_rate: η at the start; by default one that suits the network. "lm" has none.
    weight_decay: λ, which adds ½ λ ‖w‖² to E so that the network does not fit noise. 0 is the plain method.
        By default 0.1, and less under 100 samples, which it would outweigh. In online regression it
        follows the noise that is left.
    max_epochs: the cap on passes through the samples.
    goal: stop once E is this small.
    tol: stop once E per sample falls by less than this, online after trying shorter steps. 0 never
        does, and keeps the online learning rate fixed.
    initial_weights: start with weights within ± this; by default 2/√inputs for each layer.
    standardise: give each feature mean 0 and standard deviation 1 first.
    record: keep a `Snapshot` in `history_` each time the epochs have grown by about an eighth.

    Fitted: `network_` (for standardised features), `raw_network_` (the same for features as they come),
    `n_epochs_`, `converged_` (false if the cap stopped it) and `history_`.
    """

    hidden: int | Sequence[int] = (32,)
    solver: str = "online"
    learning_rate: float | None = None
    weight_decay: float | None = None
    max_epochs: int = 1000
    goal: float = 0.0
    tol: float = 1e-3
    initial_weights: float | None = None
    standardise: bool = True
    record: bool = False
    random_state: Seed = None

    def _train(self, X: Array, T: Array, output: str) -> None:
        """Learn to give the targets (n, outputs) for the samples (n, d)."""
        hidden = self._checked_layers()
        rng = np.random.default_rng(self.random_state)
        self.mean_, scale = self._units(X)
        self.gain_ = np.divide(1, scale, out=np.zeros_like(scale), where=scale > 0)
        X = self.scaled(X)
        self.network_ = Network.random((X.shape[1], *hidden, T.shape[1]), output, rng, self.initial_weights)
        self.network_.decay = min(0.1, len(X) / 1000) if self.weight_decay is None else float(self.weight_decay)
        self.n_epochs_ = 0
        self.history_: list[Snapshot] = []
        is_wide = X.shape[1] >= max(WIDE, 3 * len(X)) and len(X) > 1
        self.converged_ = self._descend_in_span(X, T, rng) if is_wide else self._descend(X, T, rng)
        self.raw_network_ = self.network_.on_raw_inputs(self.mean_, self.gain_)

    def _descend_in_span(self, X: Array, T: Array, rng: np.random.Generator) -> bool:
        """A correction adds a multiple of a sample, so weights that start in the samples' span stay in it.

        Measured along n axes of that span, a unit needs n weights in place of d.
        """
        _, axes = principal_axes_by_gram(X, len(X))
        self.network_ = self.network_.on_axes(axes)
        converged = self._descend(X @ axes.T, T, rng)
        self.network_ = self.network_.on_axes(axes.T)
        self.history_ = [shot._replace(network=shot.network.on_axes(axes.T)) for shot in self.history_]
        return converged

    def _descend(self, X: Array, T: Array, rng: np.random.Generator) -> bool:
        """Run the solver, and say whether it finished before the cap."""
        self._remember(X, T)
        looked_at = 0  # the epoch at which the fall of the error was last checked
        error_then = np.inf
        training = self._training(X, T, rng)
        for share in track(np.linspace(0, self.max_epochs, 51)[1:]):  # so that progress is reported 50 times
            while self.n_epochs_ < share:
                report = next(training, None)
                if report is None:  # the solver can lower the error no further
                    self._remember(X, T, final=True)
                    return True
                self.n_epochs_, error = report
                # Online training sums its error while the weights move, so measure it again.
                finished = error <= self.goal and self.network_.error_on(X, T) <= self.goal
                if self.n_epochs_ - looked_at >= PATIENCE.get(self.solver, np.inf):
                    finished = finished or error_then - error < self.tol * len(X)
                    looked_at = self.n_epochs_
                    error_then = error
                self._remember(X, T, final=finished or self.n_epochs_ == self.max_epochs)
                if finished:
                    return True
        return False

    def _training(self, X: Array, T: Array, rng: np.random.Generator) -> Training:
        if self.solver == "lm":
            check_size(self.network_, T)
            return levenberg_marquardt(self.network_, X, T)
        rate = float(self.learning_rate or self._suitable_rate(X))
        if self.solver == "batch":
            return batch(self.network_, X, T, rate)
        return online(self.network_, X, T, rate, self.max_epochs, self.tol, rng)

    def _suitable_rate(self, X: Array) -> float:
        """A linear unit overshoots once η ‖a‖² passes 2. A hidden unit adds at most 1 to ‖a‖², a feature any amount."""
        network = self.network_
        if network.output != "linear":
            return RATES[network.output]
        longest = network.sizes[-2]
        if len(network.sizes) == 2 and self.solver == "online":
            longest = np.vecdot(X, X).max()
        return min(0.1, 1 / (longest + 1))

    def _checked_layers(self) -> tuple[int, ...]:
        check_choice("solver", self.solver, SOLVERS)
        check_count("max_epochs", self.max_epochs)
        check_positive("goal", self.goal, or_zero=True)
        check_positive("tol", self.tol, or_zero=True)
        for name in ("learning_rate", "weight_decay", "initial_weights"):
            if getattr(self, name) is not None:
                check_positive(name, getattr(self, name), or_zero=name == "weight_decay")
        hidden = tuple(self.hidden) if isinstance(self.hidden, Iterable) else (self.hidden,)
        for units in hidden:
            check_count("Each layer of hidden", units)
        return tuple(map(int, hidden))

    def _units(self, A: Array) -> tuple[Array, Array]:
        """The origin and the unit of each column. A constant column has the unit 0, and is ignored."""
        if not self.standardise:
            return np.zeros(A.shape[1]), np.ones(A.shape[1])
        varies = (A[0] != A).any(axis=0)
        return A.mean(axis=0), np.where(varies, spread(A), 0.0)

    def _remember(self, X: Array, T: Array, final: bool = False) -> None:
        latest = self.history_[-1].epoch if self.history_ else -1
        due_after = latest if final else 1.1 * latest
        if self.record and self.n_epochs_ > due_after:
            self.history_.append(Snapshot(self.n_epochs_, self.network_.error_on(X, T), self.network_.copy()))

    def scaled(self, X: Array) -> Array:
        """Samples as the input layer gets them."""
        return (X - self.mean_) * self.gain_

    def outputs(self, X: ArrayLike) -> Array:
        """What the output units give (n, outputs)."""
        return self._outputs(self._new_input(X), self.raw_network_)

    def _outputs(self, X: Array, network: Network) -> Array:
        Y = np.empty((len(X), network.sizes[-1]))
        for rows in row_blocks(len(X), 4 * max(network.sizes[1:])):
            Y[rows] = network.forward(X[rows])[-1]
        return Y

    def at(self, snapshot: Snapshot) -> Self:
        """The model as it was at one of the snapshots in `history_`."""
        earlier = self.fresh()
        vars(earlier).update(vars(self), network_=snapshot.network, n_epochs_=snapshot.epoch, history_=[])
        earlier.raw_network_ = snapshot.network.on_raw_inputs(self.mean_, self.gain_)
        return earlier


@dataclass(eq=False)
class BackpropClassifier(Backprop, Classifier):
    """Each class has an output unit with target 1 for its own samples and 0 for the rest. The largest decides.

    output: "softmax" units lower the cross-entropy. "logistic" and "linear" units lower the squared
        error, and for two classes there is only one of them, with target 1 for `classes_[1]`.

    The other parameters are those of `Backprop`.
    """

    output: str = "softmax"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_choice("output", self.output, OUTPUTS)
        X, codes = self._fit_labelled(X, y)
        self._train(X, self.targets(codes), self.output)
        return self

    def targets(self, codes: Array) -> Array:
        """What the outputs should be, for positions in `classes_`."""
        if len(self.classes_) == 2 and self.output != "softmax":
            return codes[:, None].astype(float)
        return (codes[:, None] == np.arange(len(self.classes_))).astype(float)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The outputs as shares that sum to 1, in the same order of size."""
        Y = self.outputs(X)
        if Y.shape[1] == 1:
            Y = np.hstack([1 - Y, Y])
        top = Y.max(axis=1, keepdims=True)
        Y = np.where(top > 0, Y.clip(0), top == Y)  # linear outputs may all be negative
        return Y / Y.sum(axis=1, keepdims=True)

    def predict(self, X: ArrayLike) -> Array:
        X = self._new_input(X)
        network = self.raw_network_
        if network.output == "softmax":  # it keeps the order of the nets, so it need not be worked out
            network = replace(network, output="linear")
        Y = self._outputs(X, network)
        if Y.shape[1] == 1:
            return self.classes_[(Y[:, 0] > 0.5).astype(int)]
        return self.classes_[Y.argmax(axis=1)]


@dataclass(eq=False)
class BackpropRegressor(Backprop, Regressor):
    """A linear output unit for each column of y, trained on the squared error.

    The parameters are those of `Backprop`. `standardise` applies to y as well, and E is in those units.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X = self._fit_input(X)
        if np.ndim(np.asarray(y)) != 2:
            y = as_column(y, len(X))
        y = as_numbers(y, "y")
        if len(y) != len(X) or y.size == 0:
            raise InputError(f"y must hold a row of targets for each of the {len(X)} samples, but has shape {y.shape}.")
        self._flat = y.ndim == 1
        T = y.reshape(len(X), -1)
        self.target_mean_, self.target_scale_ = self._units(T)
        unit = np.where(self.target_scale_ > 0, self.target_scale_, 1)
        self._train(X, (T - self.target_mean_) / unit, "linear")
        return self

    def predict(self, X: ArrayLike) -> Array:
        Y = self.outputs(X) * self.target_scale_ + self.target_mean_
        return Y[:, 0] if self._flat else Y

    def _training(self, X: Array, T: Array, rng: np.random.Generator) -> Training:
        for epoch, error in super()._training(X, T, rng):
            if self.weight_decay is None and self.solver == "online":
                # With noise of variance σ² and a standard normal prior on the weights, λ = σ².
                self.network_.decay = min(2 * (error - self.network_.penalty) / T.size, 1.0)
            yield epoch, error

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags
