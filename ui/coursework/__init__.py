"""Practice questions and the lab report. What a student writes is kept in their own browser."""
