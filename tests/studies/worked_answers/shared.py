import itertools

import numpy as np


def column(*values):
    return np.hstack(values)[:, None]


def first(condition, start=1):
    return next(k for k in itertools.count(start) if condition(k))


def parameters(*layers):
    return sum(inputs * units + units for inputs, units in itertools.pairwise(layers))
