import numpy as np
from scipy.spatial.distance import cdist

from prcore.evaluate.feature_count import nearest_by_feature_count


def test_each_row_is_a_search_by_that_many_features_even_far_from_the_origin():
    known, new = np.split(np.random.default_rng(0).normal(1e7, 1, (900, 4)), [600])
    nearest, distances = nearest_by_feature_count(known, new)
    for k in range(1, 5):
        expected = cdist(new[:, :k], known[:, :k])
        np.testing.assert_array_equal(nearest[k - 1], expected.argmin(axis=1))
        np.testing.assert_allclose(distances[k - 1], expected.min(axis=1))
