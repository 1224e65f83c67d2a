"""Every page of the app, in menu order. A page's stem is its file name and its URL path."""

from typing import NamedTuple


class Topic(NamedTuple):
    stem: str
    title: str
    icon: str  # a Material Symbols name
    blurb: str


HOME = Topic("home", "Home", "home", "")
SECTIONS = {
    "Case studies": (
        Topic("medical_diagnosis", "Medical diagnosis", "stethoscope", "Bayes decisions when mistakes have a price."),
        Topic("iris", "Iris", "local_florist", "Tell three species apart with normal densities."),
        Topic("noisy_letters", "Noisy letters", "abc", "Two kinds of network read a damaged alphabet."),
        Topic("eigenfaces", "Eigenfaces", "face", "Recognise a face from a few dozen numbers."),
        Topic("thyroid", "Thyroid", "labs", "A linear machine learns one mistake at a time."),
        Topic("strata", "Strata", "layers", "Name the rock from the soil, by centroids and neighbours."),
        Topic("ore", "Ore", "diamond", "Find groups in geochemical data that has no labels."),
        Topic("spectra", "Spectra", "ssid_chart", "Which oil is in this mayonnaise?"),
    ),
    "Method labs": (
        Topic("fisher", "Fisher's discriminant", "explore", "The one direction that best parts two classes."),
        Topic("linear_classifiers", "Linear classifiers", "pen_size_2", "Perceptron and least squares, step by step."),
        Topic("neural_networks", "Neural networks", "network_node", "Watch back-propagation bend a boundary."),
        Topic("svm", "Support vector machines", "align_justify_space_between", "The widest margin, and kernels."),
        Topic("trees", "Trees and forests", "account_tree", "Ask the best question first, then grow a forest."),
        Topic("adaboost", "AdaBoost", "trending_up", "Many weak learners make a strong one."),
        Topic("parzen", "Parzen windows", "blur_on", "Estimate a density without assuming its shape."),
        Topic("pca", "Principal components", "open_with", "Keep the directions that hold the variance."),
        Topic("dct", "Cosine transform", "grid_on", "Pack a picture into a few coefficients."),
        Topic("clustering", "Clustering", "bubble_chart", "k-means, mixtures and linkages, side by side."),
    ),
    "Your data": (
        Topic("classify_table", "Classify a table", "table_chart", "Compare classifiers on your spreadsheet."),
        Topic("cluster_table", "Cluster a table", "workspaces", "Find the groups in your spreadsheet."),
        Topic("classify_images", "Classify images", "photo_library", "Train on your own folders of pictures."),
    ),
    "Coursework": (
        Topic("report", "Lab report", "description", "Gather your experiments into one printable file."),
        Topic("glossary", "Glossary", "menu_book", "Each symbol and term in a line, with its Chinese name."),
    ),
}
TOPICS = {topic.stem: topic for section in ((HOME,), *SECTIONS.values()) for topic in section}
