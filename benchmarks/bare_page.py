"""The least that Streamlit can do: a slider, and a chart whose data follow it."""

import numpy as np
import streamlit as st

st.title("A bare page")
shift = st.slider("Shift", 0, 20, 10)
x = np.linspace(0, 10, 200)
encoding = {"x": {"field": "x", "type": "quantitative"}, "y": {"field": "y", "type": "quantitative"}}
st.vega_lite_chart({"x": x, "y": np.sin(x + shift)}, {"mark": "line", "encoding": encoding})
