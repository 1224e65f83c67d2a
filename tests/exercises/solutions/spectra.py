from tests.exercises.solution import Solution

SOLUTIONS = {
    "covariance": Solution(
        """
def centres_and_covariance(scores, codes, distance):
    n, k = scores.shape
    centres = [scores[codes == i].mean(axis=0) for i in np.unique(codes)]
    if distance == "euclidean":
        return centres, np.identity(k)
    scatter = np.zeros((k, k))
    for y, i in zip(scores, codes):
        v = y - centres[i]
        scatter += np.outer(v, v)
    return centres, scatter / (n - len(centres))
""",
        mistakes={
            "n": ("(n - len(centres))", "n"),
            "n_minus_1": ("len(centres)", "1"),
            "one_mean": ("centres[i]", "scores.mean(axis=0)"),
        },
    ),
    "mahalanobis": Solution(
        """
def centre_distances(scores, centres, covariance):
    D = np.zeros((len(scores), len(centres)))
    for i, y in enumerate(scores):
        for j, mu in enumerate(centres):
            D[i, j] = (y - mu) @ np.linalg.solve(covariance, y - mu)
    return D**0.5
""",
        mistakes={
            "squared": ("D**0.5", "D"),
            "not_inverted": ("np.linalg.solve", "np.dot"),
            "diagonal": ("np.linalg.solve(covariance, y - mu)", "((y - mu) / np.diag(covariance))"),
        },
        also_right=[("np.linalg.solve(covariance, y - mu)", "np.linalg.inv(covariance) @ (y - mu)")],
    ),
}
