"""Runs the notebook's cells in order, and checks what its text says."""

import json
from pathlib import Path

NOTEBOOK = Path(__file__).parents[1] / "docs" / "notebook.ipynb"


def test_the_notebook_runs_and_its_feature_helps():
    names = {"__name__": "__main__"}
    for cell in json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec(compile("".join(cell["source"]), cell["id"], "exec"), names)
    before, after, blended = (names[name]["YN"]["accuracy"] for name in ("before", "after", "blended"))
    assert before + 0.1 < min(after, blended)
    assert len(set(names["search"].cv_results_["mean_test_score"])) > 1
    assert (names["errors"]["blended"] == names["errors"]["answer"]).mean() > 0.5
    assert "<svg" in names["answer"]._repr_html_()
