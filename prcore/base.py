"""The contract that every estimator keeps. It is scikit-learn's, so that its tools accept ours.

An estimator is a dataclass whose fields are its parameters. `fit` checks them, sets attributes
that end in an underscore, and returns the estimator.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from prcore.errors import InputError, NotFittedError
from prcore.text.messages import msg
from prcore.validation import Array, as_column, as_matrix, as_numbers, check_choice, encode_labels

Seed = int | np.random.Generator | np.random.RandomState | None


@dataclass(eq=False)
class Estimator:
    _role: ClassVar[str | None] = None

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = {field.name: getattr(self, field.name) for field in fields(self)}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params"):
                params |= {f"{name}__{inner}": setting for inner, setting in value.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        known = self.get_params(deep=False)
        for key in sorted(params):  # "model" before "model__C"
            name, _, inner = key.partition("__")
            if name not in known:
                raise InputError(f"{type(self).__name__} has no parameter {name!r}: it has {list(known)}.")
            if inner:
                getattr(self, name).set_params(**{inner: params[key]})
            else:
                setattr(self, name, params[key])
        return self

    def fresh(self, **changes: Any) -> Self:
        """An unfitted copy, with any parameters changed."""
        return replace(self, **changes)

    def _fit_input(self, X: ArrayLike) -> Array:
        """Check training samples, forget any earlier fit, and remember the columns."""
        matrix = as_matrix(X)
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        self.n_features_in_ = matrix.shape[1]
        if (names := _column_names(X)) is not None:
            self.feature_names_in_ = np.array(names, dtype=object)
        return matrix

    def _new_input(self, X: ArrayLike) -> Array:
        """Check new samples against the training columns, which match by name where both have names."""
        self._require_fit()
        matrix = as_matrix(X)
        names = _column_names(X)
        if matrix.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {matrix.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input: pass the columns that it was fitted on."
            )
        trained = list(getattr(self, "feature_names_in_", ()))
        if names is None or not trained or names == trained:
            return matrix
        position = {name: i for i, name in enumerate(names)}
        if missing := [name for name in trained if name not in position]:
            raise InputError(f"X lacks the columns {missing}, which the model was fitted on: add them.")
        return np.ascontiguousarray(matrix[:, [position[name] for name in trained]])

    def _require_fit(self) -> None:
        if not hasattr(self, "n_features_in_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils

        return utils.Tags(
            estimator_type=self._role,
            target_tags=utils.TargetTags(required=self._role in ("classifier", "regressor")),
            classifier_tags=utils.ClassifierTags() if self._role == "classifier" else None,
            regressor_tags=utils.RegressorTags() if self._role == "regressor" else None,
            transformer_tags=utils.TransformerTags() if hasattr(self, "transform") else None,
        )

    if TYPE_CHECKING:

        def fit(self, X: ArrayLike, y: Any, /) -> Self: ...


class Classifier(Estimator):
    _role = "classifier"

    def _fit_labelled(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """The samples (n, d), and each one's class as a position in `classes_` (n,)."""
        matrix = self._fit_input(X)
        self.classes_, codes = encode_labels(y, len(matrix))
        if len(self.classes_) < 2:
            raise InputError(msg("There is only one class, “{name}”: add samples of another.", name=self.classes_[0]))
        return matrix, codes

    def predict(self, X: ArrayLike) -> Array:
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Accuracy: the share of samples given their own label."""
        predicted = self.predict(X)
        return float(np.mean(predicted == as_column(y, len(predicted))))


class Regressor(Estimator):
    _role = "regressor"

    def predict(self, X: ArrayLike) -> Array:
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)², averaged over the outputs."""
        predicted = self.predict(X)
        target = as_numbers(y, "y").reshape(predicted.shape)
        missed = ((target - predicted) ** 2).mean(axis=0)
        total = target.var(axis=0)
        varies = total > 0
        explained = 1 - missed / np.where(varies, total, 1)
        return float(np.mean(np.where(varies, explained, missed == 0)))  # a constant output scores 1 or 0


class Transformer(Estimator):
    """A subclass writes `transform`, which returns an array. After `set_output`, callers get a DataFrame."""

    _keeps_columns: ClassVar[bool] = False  # true if each output is the input column of the same place

    def __init_subclass__(cls) -> None:
        if "transform" in vars(cls):
            cls.transform = _in_chosen_output(cls.transform)  # type: ignore[method-assign]

    def transform(self, X: ArrayLike) -> Array:
        raise NotImplementedError

    def fit_transform(self, X: ArrayLike, y: Any = None) -> Array:
        return self.fit(X, y).transform(X)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Make `transform` return a DataFrame ("pandas") or an array ("default"). None changes nothing."""
        if transform is not None:
            check_choice("transform", transform, ("default", "pandas"))
            self._sklearn_output_config = {"transform": transform}  # the name that scikit-learn's clone copies
        return self

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> Array:
        """The names of the columns that `transform` returns, such as "pca0" and "pca1"."""
        self._require_fit()
        if not self._keeps_columns:
            width = inspect.unwrap(type(self).transform)(self, np.zeros((1, self.n_features_in_))).shape[1]
            return np.array([f"{type(self).__name__.lower()}{j}" for j in range(width)], dtype=object)
        if input_features is None:
            input_features = getattr(self, "feature_names_in_", [f"x{j}" for j in range(self.n_features_in_)])
        return np.array(input_features, dtype=object)


def _in_chosen_output(transform: Callable[..., Array]) -> Callable[..., Any]:
    @wraps(transform)
    def transform_as_chosen(self: Transformer, X: ArrayLike) -> Any:
        values = transform(self, X)
        if getattr(self, "_sklearn_output_config", {}).get("transform") != "pandas":
            return values
        index = X.index if isinstance(X, pd.DataFrame) else None
        return pd.DataFrame(values, index=index, columns=self.get_feature_names_out())

    return transform_as_chosen


class Clusterer(Estimator):
    _role = "clusterer"
    labels_: Array

    def fit_predict(self, X: ArrayLike, y: Any = None) -> Array:
        return self.fit(X, y).labels_


def _column_names(X: Any) -> list[str] | None:
    names = list(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None
