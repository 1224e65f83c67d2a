from tests.pages.visit import Visit


def test_the_perceptron_subtracts_a_normal_person_and_may_leave_them_wrong():
    finding = Visit("thyroid", patients="both", step=5).finding
    assert "sample 10 wrong and subtracts it from its weights" in finding
    assert "from 4.66 to 3.15, which is still wrong" in finding


def test_stepping_promises_an_end_only_where_there_is_one():
    for patients, promised in (("hyper", True), ("both", False)):
        captions = Visit("thyroid", patients=patients).app.caption
        assert any("until nothing is wrong" in caption.value for caption in captions) == promised


def test_the_suggested_values_reach_hypo_unless_few_people_train():
    visit = Visit("thyroid", tab="diagnose", t4=3, t3=1)
    assert "**hypo**" in visit.finding and "**normal**" in visit.set(trained="few").finding
