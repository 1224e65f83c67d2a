"""Lessons and assignments, each read from a file."""
