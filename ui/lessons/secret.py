"""The class secret. It never goes into a page, a link or a log."""

import os

import streamlit as st

from prcore.errors import InputError
from prcore.text.messages import msg

NAME = "CASEBOOK_SECRET"
SHORTEST = 12  # characters; a student could find a shorter one by trying them all against their own figures


def class_secret() -> str:
    """From Streamlit's secrets or the environment. Raises InputError if the teacher has set none."""
    st.secrets.load_if_toml_exists()  # this puts Streamlit's secrets into the environment
    secret = os.environ.get(NAME, "").strip()
    if len(secret) < SHORTEST:
        raise InputError(
            msg(
                "Assignments are not open yet. The teacher must first set {name}, of {n} characters or more, in the "
                "app's secrets or its environment.",
                name=NAME,
                n=SHORTEST,
            )
        )
    return secret
