"""Every practice answer, worked out again from what the prompt says, with no help from prcore.

Each function is named page__question. Its arguments are the prompt's figures as the student reads them, by the
names that the message gives them, and `text`, the whole prompt.
"""
