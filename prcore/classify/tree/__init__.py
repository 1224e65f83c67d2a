"""What decision trees, regression trees, forests and boosted stumps share."""
