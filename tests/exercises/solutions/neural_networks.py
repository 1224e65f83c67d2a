from tests.exercises.solution import Solution

SOLUTIONS = {
    "forward": Solution(
        """
def forward(layers, X, output):
    found = [X]
    for k, W in enumerate(layers, 1):
        inputs = np.c_[found[-1], np.ones(len(X))]
        net = np.einsum("ji,ni->nj", W, inputs)
        if k == len(layers) and output == "linear":
            found.append(net)
        else:
            found.append((1 + np.tanh(net / 2)) / 2)
    return found
""",
        mistakes={
            "bias": ("np.ones", "np.zeros"),
            "sign": ("1 + np.tanh", "1 - np.tanh"),
            "always_logistic": ('output == "linear"', "False"),
        },
        also_right=[("return found", "return tuple(found)")],
    ),
    "backward": Solution(
        """
def backward(layers, activations, delta):
    if len(layers) == 1:
        return [delta]
    a = activations[-2]
    passed = np.zeros(a.shape)
    for j in range(a.shape[1]):
        passed[:, j] = (delta * layers[-1][:, j]).sum(axis=1)
    return backward(layers[:-1], activations[:-1], passed * (a - a**2)) + [delta]
""",
        mistakes={
            "slope": (" * (a - a**2)", ""),
            "half_slope": ("(a - a**2)", "a"),
            "twice": ("a = activations[-2]", "a = 1 / (1 + np.exp(-activations[-2]))"),
        },
    ),
}
