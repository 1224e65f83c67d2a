"""Classifying a reader's own table: testing models, looking inside one, and predicting new rows."""
