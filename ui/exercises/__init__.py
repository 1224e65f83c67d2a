"""The tab in which a student writes the method."""
