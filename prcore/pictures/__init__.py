"""Classifying whole pictures: describing them, comparing methods and predicting."""
