from tests.exercises.solution import Solution

SOLUTIONS = {
    "discriminant": Solution(
        """
def discriminant(X, mean, covariance, prior):
    inverse = np.linalg.inv(covariance)
    volume = np.linalg.det(covariance) * (2 * np.pi) ** len(mean)
    g = []
    for x in X:
        v = x - mean
        g.append(np.log(prior) - 0.5 * np.log(volume) - 0.5 * v @ inverse @ v)
    return np.array(g)
""",
        mistakes={
            "no_prior": ("np.log(prior) ", ""),
            "no_determinant": ("np.linalg.det(covariance) * ", ""),
            "no_constant": (" * (2 * np.pi) ** len(mean)", ""),
            "no_inverse": ("np.linalg.inv(covariance)", "covariance"),
        },
    ),
    "regions": Solution(
        """
def discriminants(X, means, covariances, priors):
    g = np.zeros((len(X), len(means)))
    for i, mean in enumerate(means):
        S = covariances[i]
        squared = ((X - mean) * np.linalg.solve(S, (X - mean).T).T).sum(axis=1)
        g[:, i] = -(squared + np.linalg.slogdet(2 * np.pi * S)[1]) / 2 + np.log(priors[i])
    return g
""",
        mistakes={"no_prior": (" + np.log(priors[i])", ""), "one_covariance": ("covariances[i]", "covariances[0]")},
    ),
}
