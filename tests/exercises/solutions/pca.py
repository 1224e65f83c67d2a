from tests.exercises.solution import Solution

SOLUTIONS = {
    "axes": Solution(
        """
def principal_axes(A, k):
    _, singular, rows = np.linalg.svd(A, full_matrices=False)
    variances = singular**2 / (len(A) - 1)
    return variances[:k], rows[:k]
""",
        mistakes={
            "n": ("(len(A) - 1)", "len(A)"),
            "smallest": ("[:k]", "[::-1][:k]"),
        },
        also_right=[("rows[:k]", "-rows[:k]"), ("rows[:k]", "rows[:k].tolist()")],
    ),
    "scores": Solution(
        """
def project(X, mean, axes):
    scores = np.zeros((len(X), len(axes)))
    for i, x in enumerate(X):
        for j, u in enumerate(axes):
            scores[i, j] = np.dot(u, x - mean)
    return scores
""",
        mistakes={"uncentred": ("x - mean", "x"), "own_mean": ("x - mean", "x - X.mean(axis=0)")},
    ),
}
