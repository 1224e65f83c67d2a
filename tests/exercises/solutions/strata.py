from tests.exercises.solution import Solution

SOLUTIONS = {
    "centroids": Solution(
        """
def class_centroids(X, labels, c):
    rows = []
    for i in range(c):
        mine = X[labels == i]
        rows.append(mine.sum(axis=0) / len(mine))
    return np.array(rows)
""",
        mistakes={
            "sum": (" / len(mine)", ""),
            "all_samples": ("len(mine)", "len(X)"),
            "no_axis": ("mine.sum(axis=0) / len(mine)", "mine.mean()"),
        },
        also_right=[("np.array(rows)", "rows")],
    ),
    "nearest_centroid": Solution(
        """
def nearest_centroid(X, centroids, power):
    table = np.zeros((len(X), len(centroids)))
    for i, centroid in enumerate(centroids):
        table[:, i] = np.linalg.norm(X - centroid, ord=power, axis=1)
    return table.argmin(axis=1)
""",
        mistakes={
            "farthest": ("argmin", "argmax"),
            "axis": ("argmin(axis=1)", "argmin(axis=0)"),
            "euclidean": ("ord=power", "ord=2"),
        },
        also_right=[("table.argmin(axis=1)", "len(centroids) - 1 - table[:, ::-1].argmin(axis=1)")],
    ),
    "neighbours": Solution(
        """
def k_nearest_neighbours(X, samples, labels, k, c, power):
    votes = np.zeros((len(X), c))
    for row, x in enumerate(X):
        far = np.linalg.norm(samples - x, ord=power, axis=1)
        for i in sorted(range(len(samples)), key=lambda i: far[i])[:k]:
            votes[row, labels[i]] += 1
    return votes, votes.argmax(axis=1)
""",
        mistakes={"farthest": ("far[i]", "-far[i]"), "one_more": ("[:k]", "[:k + 1]"), "euclidean": ("=power", "=2")},
        also_right=[
            ("far[i]", "(far[i], -i)"),
            ("votes.argmax(axis=1)", "c - 1 - votes[:, ::-1].argmax(axis=1)"),
            ("sorted(range(len(samples)), key=lambda i: far[i])[:k]", "np.flatnonzero(far <= np.sort(far)[k - 1])"),
        ],
    ),
}
