"""The iris page's first tab as one would first write it: Streamlit's defaults, scikit-learn and Altair."""

from pathlib import Path

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB


@st.cache_data
def load() -> pd.DataFrame:
    return pd.read_csv(Path(__file__).parents[1] / "datasets" / "iris.csv")


iris = load()
names, columns = list(iris.species.unique()), list(iris.columns[:4])
st.title("Iris")
st.markdown("Can four lengths tell three species of iris apart?")
controls, main = st.columns([1, 3])
with controls:
    features = st.pills("Features", columns, selection_mode="multi", default=columns[2:])
    species = sorted(st.pills("Species", names, selection_mode="multi", default=names))
    covariance = st.segmented_control("Covariance", ["Full", "Pooled", "Diagonal"], default="Full")
    n = st.slider("Training samples of each class", 2, 50, 25)
    with st.expander("Priors and seed"):
        weights = np.array([st.slider(f"Prior weight of {name}", 0.0, 1.0, 0.5, 0.05) for name in species])
        seed = st.number_input("Seed", 0, 9999, 0)
if len(species) < 2 or not features or not weights.any():
    st.warning("Choose two species, a feature, and a prior above 0.")
    st.stop()

flowers = iris[iris.species.isin(species)].copy()
train = flowers.groupby("species").sample(n, random_state=seed)
priors = weights / weights.sum()
model = {
    "Full": QuadraticDiscriminantAnalysis(solver="eigen", shrinkage=0.01, priors=priors),
    "Pooled": LinearDiscriminantAnalysis(priors=priors),
    "Diagonal": GaussianNB(priors=priors),
}[covariance]
try:
    model.fit(train[features], train.species)
except (ValueError, IndexError, np.linalg.LinAlgError) as error:
    st.warning(str(error))
    st.stop()
flowers["test"] = ~flowers.index.isin(train.index) | (n == 50)
flowers["wrong"] = flowers.test & (model.predict(flowers[features]) != flowers.species)

across, up = features[-2:] if len(features) > 1 else (features[0], "species")
x, y = alt.X(across, scale=alt.Scale(zero=False)), alt.Y(up, scale=alt.Scale(zero=False))
colour = alt.Color("species:N", scale=alt.Scale(domain=names))
layers = []
if len(features) == 2:
    xs, ys = (np.linspace(flowers[name].min() - 0.3, flowers[name].max() + 0.3, 100) for name in features)
    grid = pd.DataFrame({across: np.tile(xs, 100), up: np.repeat(ys, 100)})
    grid = grid.assign(species=model.predict(grid), x2=grid[across] + xs[1] - xs[0], y2=grid[up] + ys[1] - ys[0])
    layers.append(alt.Chart(grid).mark_rect(opacity=0.2).encode(x, y, colour, x2="x2", y2="y2"))
if len(features) > 1:
    angle, outlines = np.linspace(0, 2 * np.pi, 65), []
    for name, rows in train.groupby("species")[[across, up]]:
        variances, axes = np.linalg.eigh(rows.cov())
        points = 2 * np.column_stack([np.cos(angle), np.sin(angle)]) * np.sqrt(variances.clip(0)) @ axes.T
        outlines.append((pd.DataFrame(points, columns=[across, up]) + rows.mean()).assign(species=name, order=angle))
    layers.append(alt.Chart(pd.concat(outlines)).mark_line().encode(x, y, colour, order="order"))
layers.append(alt.Chart(flowers[~flowers.test]).mark_point(filled=True).encode(x, y, colour, shape="species"))
layers.append(alt.Chart(flowers[flowers.test]).mark_point().encode(x, y, colour, shape="species"))
layers.append(alt.Chart(flowers[flowers.wrong]).mark_point(size=230, color="black").encode(x, y))
main.altair_chart(alt.layer(*layers).properties(height=400))
main.info(f"The rule misclassifies {flowers.wrong.sum()} of the {flowers.test.sum()} test flowers.")

st.subheader("The working")
st.latex(r"\mu_i = \frac{1}{n}\sum x, \qquad \Sigma_i = \frac{1}{n - 1}\sum (x - \mu_i)(x - \mu_i)^T")
for name, rows in train.groupby("species")[features]:
    st.latex(
        rf"\text{{{name}: }} \mu = {rows.mean().round(3).tolist()}, \Sigma = {rows.cov().round(3).values.tolist()}"
    )
st.latex(r"\hat\omega = \arg\max_i\ N(x;\ \mu_i, \Sigma_i)\,P(\omega_i)")
st.latex(rf"P(\omega) = {priors.round(3).tolist()}")
with st.expander("The code"):
    st.download_button("Data as CSV", flowers.to_csv(index=False), "iris.csv")
    st.code(Path(__file__).read_text(encoding="utf-8"))
