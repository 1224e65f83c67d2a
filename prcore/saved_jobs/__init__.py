"""Saved jobs: one file with the training data and every setting."""
