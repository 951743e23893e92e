import pytest
from ayn.samples import spoken_items, statement_items, write_items

from vsqa_ml.ayn.model import AynModel


@pytest.fixture(scope="session")
def ayn_models(tmp_path_factory):
    """A saved model for each subtask."""
    folder = tmp_path_factory.mktemp("ayn")
    for subtask, items in (("1a", spoken_items(30)), ("1c", statement_items(30))):
        AynModel().fit(write_items(folder / f"{subtask}.jsonl", items)).save(folder / f"{subtask}.joblib")
    return {subtask: folder / f"{subtask}.joblib" for subtask in ("1a", "1c")}
