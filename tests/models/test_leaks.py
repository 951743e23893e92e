"""Only the story, the question, its type and its candidates may reach a model."""

import copy

import pytest

from vsqa_ml import SpatialQA


def records(document):
    return [record for entry in document["data"] for record in entry["questions"]]


def with_telling_fields(document):
    document = copy.deepcopy(document)
    for record in records(document):
        told = str(record["answer"])
        record.update(indifinite=record["answer"] in (["DK"], [7]), reasoning_type=told, q_id=told, image=told)
    return document


@pytest.fixture(params=["spatial_model", "surface_model"])
def any_model(request):
    return request.getfixturevalue(request.param)


def test_answers_and_undocumented_fields_change_no_probability(any_model, generated):
    telling = with_telling_fields(generated)
    for number, record in enumerate(records(generated)):
        del record["q_id"], record["reasoning_type"], record["answer"]
        if number % 2:
            record["answer"] = {"not": "a label"}
    assert any_model.predict_proba(generated) == any_model.predict_proba(telling)


def test_position_and_neighbours_change_no_probability(any_model, generated):
    alone = [{"story": entry["story"], "questions": [r]} for entry in generated["data"] for r in entry["questions"]]
    assert any_model.predict_proba({"data": alone[::-1]}) == any_model.predict_proba(generated)[::-1]


def test_undocumented_fields_do_not_reach_training(spatial_model, generated):
    assert SpatialQA().fit(with_telling_fields(generated)).__getstate__() == spatial_model.__getstate__()


def test_the_callers_document_is_left_alone(generated):
    before = copy.deepcopy(generated)
    SpatialQA(["keywords"]).fit(generated).predict(generated)
    assert generated == before
