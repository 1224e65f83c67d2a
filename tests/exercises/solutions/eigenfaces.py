from tests.exercises.solution import Solution

SOLUTIONS = {
    "rebuild": Solution(
        """
def rebuild(scores, mean, axes):
    faces = []
    for row in scores:
        face = np.array(mean)
        for y, u in zip(row, axes):
            face = face + y * u
        faces.append(face)
    return faces
""",
        mistakes={"no_mean": ("np.array(mean)", "0"), "minus_mean": ("np.array(mean)", "-mean")},
    ),
    "match": Solution(
        """
def match_face(scores, known):
    lengths = [np.linalg.norm(z - scores) for z in known]
    order = sorted(range(len(known)), key=lambda i: (lengths[i], i))
    return order, [lengths[i] for i in order]
""",
        mistakes={
            "squares": ("(z - scores)", "(z - scores) ** 2"),
            "unsorted": ("[lengths[i] for i in order]", "lengths"),
            "furthest": ("(lengths[i], i)", "(-lengths[i], -i)"),
        },
        also_right=[("(lengths[i], i)", "(lengths[i], -i)")],
    ),
}
