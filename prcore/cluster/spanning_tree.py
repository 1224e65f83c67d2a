"""The maximum spanning tree: link all the objects, without a loop, by the strongest links possible."""

import numpy as np

from prcore.validation import Array


def maximum_spanning_tree(similarity: Array) -> tuple[Array, Array]:
    """The links (n − 1, 2) in the order grown from object 0, and their similarities. This is Prim's method."""
    n = len(similarity)
    outside, links = np.arange(n) > 0, np.empty((n - 1, 2), np.intp)
    partner = np.zeros(n, np.intp)  # each object's most similar one inside the tree
    for link in links:
        strength = similarity[partner, np.arange(n)]
        new = np.where(outside, strength, -np.inf).argmax()  # the strongest link that leaves the tree
        link[:], outside[new] = (partner[new], new), False
        partner[similarity[new] > strength] = new
    return links, similarity[*links.T]


def cut_below(links: Array, strengths: Array, threshold: float) -> Array:
    """Each object's group (n,) once the links weaker than the threshold λ are cut."""
    groups = np.zeros(len(links) + 1, np.intp)
    for (old, new), strength in zip(links, strengths, strict=True):
        groups[new] = groups[old] if strength >= threshold else groups.max() + 1
    return groups
