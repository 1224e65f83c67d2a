"""Parzen windows and nearest neighbours: as estimates of a known density, and as classifiers."""
