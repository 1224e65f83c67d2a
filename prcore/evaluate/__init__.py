"""Splitting data, and scoring predictions."""
