"""Every page of the app, in menu order. A page's stem is its file name and its URL path."""

from typing import NamedTuple

from prcore.text.messages import msg


class Topic(NamedTuple):
    stem: str
    title: str
    icon: str  # a Material Symbols name
    blurb: str
    method: str = ""  # where the title names only the story

    @property
    def label(self) -> str:
        """For menus and cards."""
        return msg("{story} · {method}", story=self.title, method=self.method) if self.method else self.title


HOME = Topic("home", msg("Home"), "home", "")
SECTIONS: dict[str, tuple[Topic, ...]] = {
    msg("Case studies"): (
        Topic(
            "medical_diagnosis",
            msg("Medical diagnosis"),
            "stethoscope",
            msg("Bayes decisions when mistakes have a price."),
            msg("Bayes"),
        ),
        Topic(
            "iris",
            msg("Iris"),
            "local_florist",
            msg("Tell three species apart with normal densities."),
            msg("Gaussian Bayes"),
        ),
        Topic(
            "noisy_letters",
            msg("Noisy letters"),
            "abc",
            msg("Hopfield and back-propagation networks read a damaged alphabet."),
            msg("Hopfield"),
        ),
        Topic("eigenfaces", msg("Eigenfaces"), "face", msg("Recognise a face from a few dozen numbers."), msg("PCA")),
        Topic(
            "thyroid",
            msg("Thyroid"),
            "labs",
            msg("A linear machine learns one mistake at a time."),
            msg("Learning machine"),
        ),
        Topic(
            "strata",
            msg("Strata"),
            "layers",
            msg("Name the rock from the soil, by nearest centroid and nearest neighbours."),
            msg("KNN"),
        ),
        Topic(
            "ore",
            msg("Ore"),
            "diamond",
            msg("Hierarchical clustering and k-means find groups in geochemical data."),
            msg("Clustering"),
        ),
        Topic("spectra", msg("Spectra"), "ssid_chart", msg("Which oil is in this mayonnaise?"), msg("PLS-DA")),
    ),
    msg("Method labs"): (
        Topic(
            "fisher", msg("Fisher's discriminant"), "explore", msg("The one direction that best separates two classes.")
        ),
        Topic(
            "linear_classifiers",
            msg("Linear classifiers"),
            "pen_size_2",
            msg("Perceptron and least squares, step by step."),
        ),
        Topic(
            "neural_networks", msg("Neural networks"), "network_node", msg("Watch back-propagation bend a boundary.")
        ),
        Topic(
            "svm", msg("Support vector machines"), "align_justify_space_between", msg("The widest margin, and kernels.")
        ),
        Topic(
            "trees", msg("Trees and forests"), "account_tree", msg("Ask the best question first, then grow a forest.")
        ),
        Topic("adaboost", msg("AdaBoost"), "trending_up", msg("Many weak learners make a strong one.")),
        Topic("parzen", msg("Parzen windows"), "blur_on", msg("Estimate a density without assuming its shape.")),
        Topic("pca", msg("Principal components"), "open_with", msg("Keep the directions that hold the variance.")),
        Topic("dct", msg("Cosine transform"), "grid_on", msg("Pack a picture into a few coefficients.")),
        Topic("clustering", msg("Clustering"), "bubble_chart", msg("k-means, mixtures and linkages, side by side.")),
    ),
    msg("Your data"): (
        Topic(
            "classify_table", msg("Classify a table"), "table_chart", msg("Compare classifiers on your spreadsheet.")
        ),
        Topic("cluster_table", msg("Cluster a table"), "workspaces", msg("Find the groups in your spreadsheet.")),
        Topic(
            "classify_images", msg("Classify images"), "photo_library", msg("Train on your own folders of pictures.")
        ),
    ),
    msg("Coursework"): (
        Topic("report", msg("Lab report"), "description", msg("Gather your experiments into one printable file.")),
        Topic("marking", msg("Marking"), "grading", msg("For teachers: from hand-ins to a grade sheet.")),
        Topic("glossary", msg("Glossary"), "menu_book", msg("Each symbol and term in a line, with its Chinese name.")),
    ),
}
TOPICS = {topic.stem: topic for section in ((HOME,), *SECTIONS.values()) for topic in section}


def title_of(stem: str, tab: str) -> str:
    """An experiment's name, in a report or a script."""
    return msg("{topic}: {tab}", topic=TOPICS[stem].title, tab=tab)
