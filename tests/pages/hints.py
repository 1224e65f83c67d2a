"""The hints with which a page may stop short of a finding, when its controls are pushed to their ends."""

ANYWHERE = [r"Choose at least \d options? under", "There are no points yet", "There is no table yet"]
BY_PAGE = {
    "iris": ["Every prior is 0"],
    "eigenfaces": ["two different people", "photos of two or more people"],
    "fisher": ["same mean"],
    "svm": ["no hard margin", "do not include both classes"],
    "trees": ["lie in one place", "same value of this feature", "only one point"],
    "adaboost": ["better than chance"],
    "pca": ["no spread"],
    "clustering": ["distinct points? cannot make", "at least three points"],
    "ore": ["(distinct points?|elements) cannot make", "at least three elements"],
    "classify_table": ["looks continuous", "no column left", "test table"],
    "cluster_table": ["distinct points? cannot make"],
    "classify_images": [
        "a folder of pictures for each class",
        "Name each class",
        "a picture to classify",
        "the job's file",
    ],
}


def hints_of(page):
    return "|".join([*ANYWHERE, *BY_PAGE.get(page, ())])
