"""Classifying and clustering a table as it comes, with its categories, gaps and stray columns."""
