"""The parts of the pages that take a reader's table."""
