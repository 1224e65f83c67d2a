"""What an experiment shows: blocks, listings of its code, and figures saved as files."""
