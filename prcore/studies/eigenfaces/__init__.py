"""The experiments of the eigenfaces page."""
