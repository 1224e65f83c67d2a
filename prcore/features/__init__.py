"""Scaling, feature extraction and density estimates."""
