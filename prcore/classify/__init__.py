"""Classifiers, one algorithm to a file."""
