import pytest

from prcore.display.blocks import Chart
from tests.pages.visit import Visit, lesson_step


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"tab": "accuracy", "k": 10}, "168 of 200"),
        ({"tab": "accuracy"}, "177 of 200 test shots"),
        ({"tab": "accuracy"}, "it names 140 correctly"),
        ({"tab": "accuracy", "face_limit": 8000, "match_limit": 8000}, "177 correctly and 23 wrongly, and gives 0"),
        ({"tab": "match", "match_limit": 1000}, "rejected a correct match"),
        ({"tab": "rebuild", "k": 199, "shot": 5}, "the error is 0.0 grey levels. It is a training shot"),
        ({"tab": "match"}, "Person 7, which is right"),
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


def test_the_lesson_on_scores_and_eigenfaces_is_true():
    assert lesson_step("eigenfaces", "scores").result.correct.tolist() == [14, 15, 16]
    visit = lesson_step("eigenfaces", "eigenfaces")
    assert round(visit.result.share, 2) == 0.19
    assert round(visit.set(eigenface=10).result.share_so_far, 2) == 0.62
    assert "0.06%" in visit.set(eigenface=150).finding


def test_the_lesson_on_rebuilding_is_true():
    assert "the error is 0.0 " in lesson_step("eigenfaces", "rebuild").set(k=199).finding
    visit = lesson_step("eigenfaces", "unseen").set(shot=6)
    assert round(visit.result.error) == 19
    assert round(visit.set(k=40).result.error) == 23


def test_the_lesson_on_naming_is_true():
    visit = lesson_step("eigenfaces", "how_many")
    assert [visit.set(k=k).result.correct for k in (1, 10, 40, 199)] == [23, 168, 177, 180]
    visit = lesson_step("eigenfaces", "strangers")
    accepted = [visit.set(match_limit=limit).result.counts[:2, 0].tolist() for limit in (2250, 1800, 1850, 3000)]
    assert accepted == [[112, 12], [89, 0], [93, 1], [136, 47]]


def test_before_a_prediction_the_curves_stop_at_k():
    def points(visit):
        chart = next(block for block in visit.lab.blocks if isinstance(block, Chart))
        return max(len(column) for columns in chart.data.values() for column in columns.values())

    visit = lesson_step("eigenfaces", "how_many")
    assert points(visit) == 2 * 10
    assert points(visit.set(k=40)) == 2 * 199


def test_a_lesson_keeps_to_its_own_picture():
    assert not lesson_step("eigenfaces", "rebuild").app.file_uploader
