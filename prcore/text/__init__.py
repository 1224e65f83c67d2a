"""Messages for people to read."""
