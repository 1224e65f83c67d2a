import streamlit as st

from ui.frame import begin

begin("home")
st.title("Pattern Casebook")
