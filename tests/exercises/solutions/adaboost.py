from tests.exercises.solution import Solution

SOLUTIONS = {
    "vote_weight": Solution(
        """
def vote_weight(error, c):
    odds = np.log(1 - error) - np.log(error)
    alpha = (odds + np.log(c - 1)) / 2
    return max(alpha, 0)
""",
        mistakes={
            "half": (" / 2", ""),
            "two_classes": (" + np.log(c - 1)", ""),
            "negative": ("max(alpha, 0)", "alpha"),
        },
    ),
    "reweighting": Solution(
        """
def reweigh(weights, wrong, alpha):
    new = weights.copy()
    new[wrong] *= np.exp(alpha)
    new[~wrong] /= np.exp(alpha)
    return new / np.sum(new)
""",
        mistakes={
            "sum": (" / np.sum(new)", ""),
            "reversed": ("exp(alpha)", "exp(-alpha)"),
            "only_mistakes": ("new[~wrong] /= np.exp(alpha)", ""),
            "forgotten": ("weights.copy()", "np.ones(len(weights))"),
        },
        also_right=[("new[~wrong] /= np.exp(alpha)", "new[wrong] *= np.exp(alpha)")],
    ),
}
