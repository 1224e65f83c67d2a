from tests.exercises.solution import Solution

SOLUTIONS = {
    "waves": Solution(
        """
def cosines(size):
    C = np.zeros((size, size))
    for u in range(size):
        wave = np.cos(np.pi * u * (np.arange(size) + 0.5) / size)
        C[u] = wave / np.linalg.norm(wave)
    return C
""",
        mistakes={
            "first_row": ("np.linalg.norm(wave)", "np.sqrt(size / 2)"),
            "no_factor": (" / np.linalg.norm(wave)", ""),
            "columns": ("C[u]", "C[:, u]"),
        },
    ),
    "transform": Solution(
        """
def waves(n):
    rows = [np.cos(np.pi * u * (np.arange(n) + 0.5) / n) for u in range(n)]
    return np.array([row / np.linalg.norm(row) for row in rows])

def dct2(pictures):
    down, across = waves(pictures.shape[0]), waves(pictures.shape[1])
    F = np.zeros(pictures.shape)
    for u, v in np.ndindex(F.shape):
        F[u, v] = np.sum(pictures * np.outer(down[u], across[v]))
    return F
""",
        mistakes={
            "columns_only": ("waves(pictures.shape[1])", "np.eye(pictures.shape[1])"),
            "inverse": ("down[u], across[v]", "down[:, u], across[:, v]"),
            "untransposed": ("across[v]", "across[:, v]"),
        },
    ),
    "rebuild": Solution(
        """
def waves(n):
    rows = [np.cos(np.pi * u * (np.arange(n) + 0.5) / n) for u in range(n)]
    return np.array([row / np.linalg.norm(row) for row in rows])

def rebuild(coefficients, kept):
    down, across = waves(kept.shape[-2]), waves(kept.shape[-1])
    F = np.where(kept, coefficients, 0)
    return np.einsum("...uv,ui,vj->...ij", F, down, across)
""",
        mistakes={
            "all_kept": ("coefficients, 0)", "coefficients, coefficients)"),
            "forward": ("ui,vj", "iu,jv"),
            "opposite": ("coefficients, 0)", "0, coefficients)"),
        },
    ),
}
