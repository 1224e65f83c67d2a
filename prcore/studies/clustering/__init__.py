"""Clustering in the plane: the points, k-means, soft memberships and the four linkages."""
