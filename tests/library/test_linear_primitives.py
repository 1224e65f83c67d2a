"""Each primitive under the linear methods gives what its one-line definition does."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prcore.classify.kernels import Kernel
from prcore.primitives.exponentials import FEW, exp_in_place
from prcore.primitives.kernel_matrix import KernelMatrix, kernel_rows, square_matrix
from prcore.primitives.largest import MOST, largest
from prcore.primitives.margins import errors_at_least, margin_bounds, places_of_nonzero
from prcore.primitives.powers import whole_power
from prcore.primitives.products import add_multiple, dot, dots, inner, multiply, multiply_transposed
from prcore.primitives.symmetric import has_eigenvalue_below, least_norm_solution, least_norm_solutions
from prcore.primitives.triangular import triangular_inverse


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


@given(st.lists(st.sampled_from([-np.inf, -1e9, -2.5, -1e-30, 0.0, 1e-30, 2.5, 2.5001, 1e9]), min_size=1, max_size=40))
def test_largest_is_the_last_of_the_largest(scores):
    assert largest(np.array(scores)) == len(scores) - 1 - np.argmax(scores[::-1])


def test_largest_reaches_the_end_of_its_longest_array():
    assert largest(np.arange(float(MOST))) == MOST - 1 and largest(-np.arange(float(MOST))) == 0


def test_dot_is_the_inner_product_and_zero_where_it_is_by_hand():
    Y = normal(6, 3)
    assert dots(Y[:2], Y) == pytest.approx(Y[:2] @ Y.T) and dot(Y[0], Y[1]) == pytest.approx(Y[0] @ Y[1])
    y = np.array([0.1, 0.2, -0.3])
    assert y.sum() != 0 and dot(np.ones(3), y) == dots(np.ones(3), y[None])[0] == 0


@pytest.mark.parametrize("exponent", [1, 2, 5])
def test_whole_power(exponent):
    assert whole_power(normal(4, 3), exponent) == pytest.approx(normal(4, 3) ** exponent)


@pytest.mark.parametrize("d", [3, 60])
def test_triangular_inverse(d):
    U = np.triu(normal(2, d, d)) + 10 * np.eye(d)
    np.testing.assert_allclose(triangular_inverse(U), np.linalg.inv(U), atol=1e-14)


@pytest.mark.parametrize("arrange", [np.copy, np.asfortranarray, lambda A: np.repeat(A, 2, axis=1)[:, ::2]])
def test_exp_in_place_is_numpys_but_for_the_last_digit(arrange):
    A = np.column_stack([np.linspace(-708, 709, FEW), normal(FEW)])
    A[:6, 1] = 0.0, -np.inf, np.inf, np.nan, -1e300, -800
    given = arrange(A)
    assert exp_in_place(given) is given and given[0, 1] == 1
    np.testing.assert_allclose(given, np.exp(A), rtol=5e-16)


@pytest.mark.parametrize("columns", [[0, 1, 2], [0, 3, 1], [0, 1, 1], [3, 3]], ids=["free", "zero", "twice", "none"])
def test_least_norm_solution(columns):
    Y = np.column_stack([normal(20, 3), np.zeros(20)])[:, columns]
    S, v = Y.T @ Y, np.arange(1.0, len(columns) + 1)
    np.testing.assert_allclose(least_norm_solution(S, v), np.linalg.pinv(S) @ v, atol=1e-12)


@pytest.mark.parametrize("n", [50, 700])
def test_every_part_of_a_kernel_matrix(n):
    X, kernel = normal(n, 3), Kernel("rbf", 0.3)
    K, matrix = kernel(X, X), KernelMatrix(kernel, X)
    rows = np.random.default_rng(1).permutation(n)[: 3 * n // 4]
    np.testing.assert_allclose(square_matrix(kernel, X), K, atol=1e-12)
    np.testing.assert_allclose(np.vstack([part for _, part in kernel_rows(kernel, X, X)]), K, atol=1e-12)
    for _ in range(2):  # the second time, from what was kept
        np.testing.assert_allclose(matrix.two_class_block(rows, 20), K[np.ix_(rows, rows)], atol=1e-12)
        np.testing.assert_allclose(matrix.block(rows), K[np.ix_(rows, rows)], atol=1e-12)
    for _ in range(2):  # and once so much has been asked for that the whole is worked out
        np.testing.assert_allclose(matrix.times(rows, rows, X[rows, 0]), K[np.ix_(rows, rows)] @ X[rows, 0], atol=1e-9)
        np.testing.assert_allclose(matrix.block(rows), K[np.ix_(rows, rows)], atol=1e-12)


def test_least_norm_solutions():
    Y = normal(4 * 20, 3).reshape(4, 20, 3)
    Y[1, :, 2] = 0
    Y[2, :, 2] = Y[2, :, 0] - Y[2, :, 1]
    S, v, gain = Y.mT @ Y, Y.sum(axis=1), np.tile([1.0, 3.0, 0.2], (4, 1))
    expected = [g * (np.linalg.pinv(A * np.outer(g, g), 1e-12) @ (g * b)) for A, b, g in zip(S, v, gain, strict=True)]
    np.testing.assert_allclose(least_norm_solutions(S, v, gain), expected, atol=1e-12)


def test_errors_at_least():
    Y, a = normal(40, 4), np.array([1.0, 0, -2, 0.5])
    rates = np.where(np.arange(40) % 3, 0, 0.7)
    corrected = places_of_nonzero(rates)
    assert corrected.tolist() == np.nonzero(rates)[0].tolist()
    met = a + np.cumsum(0.7 * Y[corrected], axis=0)
    bounds = margin_bounds(Y, a)
    assert [errors_at_least(bounds, i, 0.7) for i in corrected] == (met @ Y.T < 0).sum(axis=1).tolist()
    assert errors_at_least(margin_bounds(np.array([[0.1, 0.3]]), np.array([-0.07, -0.21])), 0, 0.7) == 0  # a·y = 0


@pytest.mark.parametrize("d", [3, 20])
@pytest.mark.parametrize(("eigenvalue", "is_below"), [(0, True), (0.9e-10, True), (1.1e-10, False), (1, False)])
def test_has_eigenvalue_below(d, eigenvalue, is_below):
    Q = np.linalg.qr(normal(d, d)).Q
    assert has_eigenvalue_below(Q * np.append(np.ones(d - 1), eigenvalue) @ Q.T, 1e-10) == is_below


@pytest.mark.parametrize("rows", [1, 4, 7])
def test_products_in_place(rows):
    W, v, u = normal(rows, 5), np.arange(5.0), np.arange(1.0, rows + 1)
    forward, back, moved = np.empty(rows), np.empty(4), v.copy()
    multiply(W, v, forward)
    multiply_transposed(W, u, back)
    add_multiple(moved, 0.5, W[0])
    assert forward == pytest.approx(W @ v) and back == pytest.approx((W.T @ u)[:4])
    assert moved == pytest.approx(v + 0.5 * W[0]) and inner(v, W[0]) == pytest.approx(v @ W[0])
