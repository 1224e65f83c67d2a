from tests.exercises.solution import Solution

SOLUTIONS = {
    "posterior": Solution(
        """
def bayes_rule(log_densities, priors):
    shift = np.array([[max(row)] for row in log_densities])
    products = np.exp(log_densities - shift) * priors
    with np.errstate(invalid="ignore"):
        return products / products.sum(axis=1)[:, None]
""",
        mistakes={
            "no_prior": (" * priors", ""),
            "no_evidence": ("products / products.sum(axis=1)[:, None]", "np.exp(log_densities) * priors"),
            "axis": ("products / products.sum(axis=1)[:, None]", "(p := products * np.exp(shift)) / p.sum(axis=0)"),
            "underflow": (" - shift", ""),
        },
        also_right=[("max(row)", "row.mean()")],
    ),
    "risk": Solution(
        """
def minimum_risk(posterior, costs):
    decisions = []
    for p in posterior:
        risks = [sum(p[i] * costs[i][j] for i in range(len(p))) for j in range(len(p))]
        decisions.append(risks.index(min(risks)))
    return decisions
""",
        mistakes={
            "most_probable": ("risks.index(min(risks))", "p.argmax()"),
            "transposed": ("costs[i][j]", "costs[j][i]"),
            "largest": ("min(risks)", "max(risks)"),
        },
        also_right=[("risks.index(min(risks))", "len(p) - 1 - risks[::-1].index(min(risks))")],
    ),
}
