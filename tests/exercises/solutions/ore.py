from tests.exercises.solution import Solution

SOLUTIONS = {
    "similarity": Solution(
        """
def similarity_matrix(X, metric):
    if metric == "correlation":
        X = X - np.mean(X, axis=1, keepdims=True)
    s = np.zeros((len(X), len(X)))
    for i, x in enumerate(X):
        for j, v in enumerate(X):
            s[i, j] = x @ v / np.sqrt((x @ x) * (v @ v))
    return s
""",
        mistakes={
            "products": (" / np.sqrt((x @ x) * (v @ v))", ""),
            "cosine": ('metric == "correlation"', "False"),
            "axis": ("axis=1", "axis=0"),
        },
        also_right=[("X = X - np.mean(X, axis=1, keepdims=True)", "return np.corrcoef(X)")],
    ),
    "joining": Solution(
        """
def join_nearest(distances, linkage):
    n = len(distances)
    between = np.min if linkage == "single" else np.max
    clusters = {i: [i] for i in range(n)}
    joins = []
    for i in range(n - 1):
        pairs = []
        for a in clusters:
            for b in clusters:
                if a < b:
                    pairs.append((between(distances[np.ix_(clusters[a], clusters[b])]), a, b))
        level, a, b = min(pairs)
        clusters[n + i] = clusters.pop(a) + clusters.pop(b)
        joins.append([a, b, level, len(clusters[n + i])])
    return np.array(joins)
""",
        mistakes={"other_linkage": ('== "single"', '!= "single"'), "order": ("a < b", "a > b")},
        also_right=[("min(pairs)", "min(reversed(pairs), key=lambda pair: pair[0])")],
    ),
}
