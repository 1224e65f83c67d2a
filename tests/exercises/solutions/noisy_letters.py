from tests.exercises.solution import Solution

SOLUTIONS = {
    "hebb": Solution(
        """
def hebb_weights(patterns):
    p, d = patterns.shape
    total = sum(np.outer(t, t) for t in patterns)
    return (total - p * np.eye(d)) / d
""",
        mistakes={"diagonal": (" - p * np.eye(d)", ""), "by_patterns": ("/ d", "/ p"), "sum": (" / d", "")},
    ),
    "recall": Solution(
        """
def update_in_turn(W, states):
    new = np.array(states)
    for i in range(len(W)):
        sums = new @ W[i]
        new[:, i] = np.where(sums == 0, np.sign(new[:, i]), np.sign(sums))
    return new
""",
        mistakes={
            "together": ("new @ W[i]", "states @ W[i]"),
            "tie_zero": ("np.sign(new[:, i])", "0"),
            "tie_on": ("np.sign(new[:, i])", "1"),
            "tie_off": ("np.sign(new[:, i])", "-1"),
        },
        also_right=[("np.sign(new[:, i])", "new[:, i]"), ("return new", "return new.astype(int)")],
    ),
}
