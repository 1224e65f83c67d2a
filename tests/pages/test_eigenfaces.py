import pytest

from tests.pages.visit import Visit


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"tab": "accuracy", "k": 10}, "168 of 200"),
        ({"tab": "accuracy"}, "177 of 200 test shots"),
        ({"tab": "accuracy"}, "it names 140 correctly"),
        ({"tab": "accuracy", "face_limit": 8000, "match_limit": 8000}, "177 correctly and 23 wrongly, and gives 0"),
        ({"tab": "match", "match_limit": 1000}, "rejected a correct match"),
        ({"tab": "rebuild", "k": 199, "shot": 5}, "the error is 0.0 grey levels. It is a training shot"),
        ({"tab": "match"}, "person 7, which is right"),
        ({"tab": "match", "k": 1, "face_limit": 8000}, "which is wrong"),
        ({"tab": "match", "match_limit": 1000}, "“a stranger”"),
        ({"tab": "match", "face_limit": 1000}, "“not a face”"),
        ({"tab": "match", "shot": 5}, "a training shot, so it finds itself"),
        ({"tab": "hand", "second": 3}, "two different people"),
    ],
)
def test_the_page_says_what_happened(link, words):
    assert words in Visit("eigenfaces", **link).text


def test_the_mistakes_start_again_when_k_leaves_fewer():
    visit = Visit("eigenfaces", tab="accuracy", k=1, mistake=174)
    assert "Mistakes 174 to 177 of 177" in visit.text
    assert "Mistakes 1 to 4 of 23" in visit.set(k=40).text
