"""Practice questions: each student's own variant, and the checking of answers."""
