"""Experiments with principal components and the Karhunen-Loève transform."""
