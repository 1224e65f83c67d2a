from tests.exercises.solution import Solution

SOLUTIONS = {
    "windows": Solution(
        """
def log_parzen_density(X, samples, h, window):
    n, d = samples.shape
    total = np.zeros(len(X))
    for sample in samples:
        u = (X - sample) / h
        if window == "box":
            total += np.all(np.abs(u) <= 0.5, axis=1)
        else:
            total += np.prod(np.exp(-u * u / 2) / np.sqrt(2 * np.pi), axis=1)
    return np.log(total / n / h**d)
""",
        mistakes={
            "no_logarithm": ("np.log", ""),
            "no_n": (" / n /", " /"),
            "no_h": (" / h**d", ""),
            "h_once": ("h**d", "h"),
            "no_volume": (" / np.sqrt(2 * np.pi)", ""),
        },
        also_right=[("<= 0.5", "< 0.5")],
    ),
    "neighbours": Solution(
        """
def neighbour_density(X, samples, k):
    n, d = samples.shape
    r = np.array([sorted(np.sqrt(((samples - x) ** 2).sum(axis=1)))[k - 1] for x in X])
    size = 2 * r if d == 1 else np.pi * r * r
    return k / n / size, r
""",
        mistakes={"one_side": ("2 * r if", "r if"), "next": ("[k - 1]", "[k]")},
    ),
}
