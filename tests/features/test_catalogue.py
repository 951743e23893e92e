from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from click.testing import CliRunner

import vsqa_ml
from vsqa_ml.data.task import load_task
from vsqa_ml.features import catalogue
from vsqa_ml.features.case import Setup
from vsqa_ml.features.recipe import BUILT_IN
from vsqa_ml.features.styles import Styles
from vsqa_ml.features.table import cases_of, named_features
from vsqa_ml.features.tfidf import fit_idf
from vsqa_ml.reasoning.conventions import LOGIC

PAGE = Path(__file__).parents[2] / "features" / "CATALOGUE.md"


def test_the_page_is_not_stale(tmp_path):
    CliRunner().invoke(catalogue.main, [str(tmp_path / "page.md")], catch_exceptions=False)
    assert PAGE.read_text(encoding="utf-8") == (tmp_path / "page.md").read_text(encoding="utf-8"), "run: make catalogue"


@pytest.mark.parametrize("group", BUILT_IN)
def test_the_catalogue_lists_exactly_what_a_group_produces(group):
    task = load_task(vsqa_ml.generate(8))
    setup = Setup(idf=fit_idf([question.text for question in task.questions]), styles=Styles([LOGIC] * 2, [0, 0], {}))
    names = {name for case in cases_of(task.stories, setup) for name in named_features(case, {group: BUILT_IN[group]})}
    patterns = catalogue.entries(group)
    assert [name for name in names if not any(fnmatchcase(name, pattern) for pattern in patterns)] == []
    assert [pattern for pattern in patterns if not any(fnmatchcase(name, pattern) for name in names)] == []
