from tests.exercises.solution import Solution

SOLUTIONS = {
    "samples": Solution(
        """
def normalised(X, signs):
    rows = []
    for x, sign in zip(X, signs):
        rows.append([*(sign * x), sign])
    return np.array(rows)
""",
        mistakes={"unsigned_one": ("x), sign]", "x), 1]"), "one_first": ("*(sign * x), sign", "sign, *(sign * x)")},
    ),
    "learning_machine": Solution(
        """
def learning_machine_pass(Y, a):
    used = []
    for y in Y:
        s = np.sum(a * y)
        if s > 0:
            eta = 0
        elif s == 0:
            eta = 1
        else:
            eta = 2 * abs(s) / np.sum(y**2)
        a = a + eta * y
        used.append(eta)
    return a, np.array(used)
""",
        mistakes={"halfway": ("2 * abs(s)", "abs(s)"), "wrong_way": ("abs(s)", "s"), "boundary": ("s > 0", "s >= 0")},
    ),
}
