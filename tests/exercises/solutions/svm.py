from tests.exercises.solution import Solution

SOLUTIONS = {
    "kernel": Solution(
        """
def gaussian_kernel(X, Z, gamma):
    K = np.zeros((len(X), len(Z)))
    for i, x in enumerate(X):
        for j, z in enumerate(Z):
            with np.errstate(over="ignore"):
                K[i, j] = np.exp(-gamma * np.linalg.norm(x - z) ** 2)
    return K
""",
        mistakes={"not_squared": (" ** 2", ""), "no_minus": ("-gamma", "gamma"), "width": ("-gamma", "-1 / gamma")},
    ),
    "decision": Solution(
        """
def decision_function(K, alpha, y, b):
    g = np.full(len(K), b)
    for i in range(len(alpha)):
        g += alpha[i] * y[i] * K[:, i]
    return g
""",
        mistakes={
            "no_signs": (" * y[i]", ""),
            "no_bias": ("len(K), b", "len(K), 0.0"),
            "sign_only": ("return g", "return np.sign(g)"),
        },
    ),
}
