"""Clustering methods, one algorithm to a file."""
