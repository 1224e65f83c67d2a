"""“Save this job” and “Open a saved job”, on the pages for your own data."""
