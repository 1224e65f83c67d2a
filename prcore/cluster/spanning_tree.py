"""The maximum spanning tree: link all the objects, without a loop, by the strongest links possible."""

import numpy as np

from prcore.validation import Array


def maximum_spanning_tree(similarity: Array) -> tuple[Array, Array]:
    """Prim's method on the similarities (n, n). Returns the links (n − 1, 2) and their strengths."""
    inside = [0]
    outside = list(range(1, len(similarity)))
    links = []
    strengths = []
    while outside:
        leaving = similarity[np.ix_(inside, outside)]  # every link from the tree to the rest
        row, column = np.unravel_index(leaving.argmax(), leaving.shape)  # the strongest
        a = inside[row]
        b = outside.pop(column)
        inside.append(b)
        links.append((a, b))
        strengths.append(similarity[a, b])
    return np.array(links), np.array(strengths)


def cut_below(links: Array, strengths: Array, threshold: float) -> Array:
    """Each object's group (n,), once the links weaker than the threshold λ are cut."""
    groups = np.zeros(len(links) + 1, dtype=int)
    for (a, b), strength in zip(links, strengths, strict=True):  # in the order that the tree grew
        if strength >= threshold:
            groups[b] = groups[a]
        else:
            groups[b] = groups.max() + 1  # b starts a new group
    return groups
