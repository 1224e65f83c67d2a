"""Programming exercises: what to write, the cases that it must pass, and running it in a browser."""
