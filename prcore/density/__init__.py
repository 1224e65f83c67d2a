"""Probability densities, and estimating them from samples."""
