"""Each topic's exercises, as EXERCISES in a file named after its page."""
