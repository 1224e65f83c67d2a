from tests.exercises.solution import Solution

SOLUTIONS = {
    "assign": Solution(
        """
def assign(X, centres):
    table = np.array([[np.sum((x - centre) ** 2) for centre in centres] for x in X])
    return table.argmin(axis=1)
""",
        mistakes={
            "axis": ("axis=1", "axis=0"),
            "distances": ("argmin", "min"),
            "manhattan": ("(x - centre) ** 2", "abs(x - centre)"),
        },
        also_right=[("table.argmin(axis=1)", "len(centres) - 1 - table[:, ::-1].argmin(axis=1)")],
    ),
    "move": Solution(
        """
def move(X, labels, k):
    centres = np.zeros((k, X.shape[1]))
    for j in range(k):
        centres[j] = X[labels == j].mean(axis=0)
    return centres
""",
        mistakes={"all_points": (".mean(axis=0)", ".sum(axis=0) / len(X)"), "no_axis": ("axis=0", "")},
    ),
    "e_step": Solution(
        """
def e_step(X, weights, means, covariances):
    table = np.zeros((len(X), len(weights)))
    for j, S in enumerate(covariances):
        height = weights[j] / np.sqrt((2 * np.pi) ** len(S) * np.linalg.det(S))
        for i, x in enumerate(X):
            gap = x - means[j]
            table[i, j] = height * np.exp(-gap @ np.linalg.solve(S, gap) / 2)
    p = table.sum(axis=1)
    return table / p[:, None], np.log(p)
""",
        mistakes={
            "no_weights": ("weights[j]", "1"),
            "no_sum": (" / p[:, None]", ""),
            "no_determinant": (" * np.linalg.det(S)", ""),
        },
    ),
}
