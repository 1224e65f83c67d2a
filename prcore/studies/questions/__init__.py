"""Each page's practice questions, in a module named after the page."""
