from tests.exercises.solution import Solution

SOLUTIONS = {
    "perceptron": Solution(
        """
def perceptron_pass(Y, a, eta):
    weights = a.copy()
    used = []
    for y in Y:
        wrong = weights @ y <= 0
        if wrong:
            weights += eta * y
        used.append(eta if wrong else 0)
    return weights, used
""",
        mistakes={"boundary": ("<= 0", "< 0"), "batch": ("weights @ y", "a @ y"), "no_rate": ("eta * y", "y")},
    ),
    "pseudo_inverse": Solution(
        """
def pseudo_inverse_weights(Y, t):
    U, s, Vt = np.linalg.svd(Y, full_matrices=False)
    kept = s > 1e-10 * s[0]
    return Vt[kept].T @ (U[:, kept].T @ t / s[kept])
""",
        mistakes={"no_inverse": ("/ s[kept]", "* s[kept]"), "ones": ("@ t", "@ np.ones(len(t))")},
        also_right=[
            ("Vt[kept].T @ (U[:, kept].T @ t / s[kept])", "np.linalg.pinv(Y) @ t"),
            ("Vt[kept].T @ (U[:, kept].T @ t / s[kept])", "np.linalg.pinv(Y.T @ Y) @ Y.T @ t"),
            ("Vt[kept].T @ (U[:, kept].T @ t / s[kept])", "np.linalg.lstsq(Y, t)[0]"),
        ],
    ),
}
