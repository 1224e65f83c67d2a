"""The sums beneath the methods, named for what they compute. Speed lives here, and nothing here is taught."""
