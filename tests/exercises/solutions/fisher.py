from tests.exercises.solution import Solution

SOLUTIONS = {
    "scatter": Solution(
        """
def within_scatter(X, codes, means):
    S = np.zeros((X.shape[1], X.shape[1]))
    for x, code in zip(X, codes):
        v = x - means[code]
        S += np.outer(v, v)
    return S
""",
        mistakes={
            "overall_mean": ("means[code]", "X.mean(axis=0)"),
            "covariances": ("np.outer(v, v)", "np.outer(v, v) / max(1, sum(codes == code) - 1)"),
        },
    ),
    "criterion": Solution(
        """
def criterion(W, S_w, first_mean, second_mean):
    J = []
    for w in W:
        gap = w @ first_mean - w @ second_mean
        J.append(gap**2 / (w @ S_w @ w))
    return J
""",
        mistakes={"not_squared": ("gap**2", "gap"), "upside_down": ("gap**2 / (w @ S_w @ w)", "w @ S_w @ w / gap**2")},
    ),
    "direction": Solution(
        """
def direction(S_w, first_mean, second_mean):
    w = np.linalg.inv(S_w) @ (first_mean - second_mean)
    return w
""",
        mistakes={
            "means_only": ("np.linalg.inv(S_w) @ ", ""),
            "no_inverse": ("np.linalg.inv(S_w)", "S_w"),
            "reversed": ("return w", "return -w"),
        },
        also_right=[("return w", "return w / np.linalg.norm(w)")],
    ),
}
