from tests.exercises.solution import Solution

SOLUTIONS = {
    "entropy": Solution(
        """
def entropy(counts):
    shares = counts[counts > 0] / counts.sum()
    return -np.dot(shares, np.log2(shares))
""",
        mistakes={"sign": ("-np.dot", "np.dot"), "base": ("log2", "log"), "counts": (" / counts.sum()", "")},
        also_right=[("-np.dot(shares, np.log2(shares))", "sum(p * np.log(1 / p) / np.log(2) for p in shares)")],
    ),
    "split": Solution(
        """
def mixed(labels, criterion):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return np.sum(p * (1 - p)) if criterion == "gini" else -np.sum(p * np.log2(p))

def threshold_gains(x, y, criterion):
    order = np.argsort(x)
    x, y = x[order], y[order]
    cuts, gains = [], []
    for k in range(1, len(x)):
        if x[k - 1] < x[k]:
            share = k / len(x)
            after = share * mixed(y[:k], criterion) + (1 - share) * mixed(y[k:], criterion)
            cuts.append((x[k - 1] + x[k]) / 2)
            gains.append(mixed(y, criterion) - after)
    return cuts, gains
""",
        mistakes={
            "lower": ("(x[k - 1] + x[k]) / 2", "x[k - 1]"),
            "remains": ("mixed(y, criterion) - after", "after"),
            "unweighted": ("k / len(x)", "0.5"),
        },
        also_right=[("return cuts, gains", "return np.array([cuts, gains])")],
    ),
    "vote": Solution(
        """
def vote(answers, weights, c):
    totals = [weights @ (answers == j) for j in range(c)]
    return np.transpose(totals)
""",
        mistakes={
            "unweighted": ("weights @ (answers == j)", "(answers == j).sum(axis=0)"),
            "shares": ("np.transpose(totals)", "np.transpose(totals) / sum(weights)"),
        },
    ),
}
