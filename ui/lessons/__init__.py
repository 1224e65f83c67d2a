"""Taking a lesson or an assignment, one step at a time."""
