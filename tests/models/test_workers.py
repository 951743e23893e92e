"""The same results from threads, workers and forks, and with any number of jobs."""

import copy
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import joblib
import pytest

import vsqa_ml
from vsqa_ml import SpatialQA
from vsqa_ml.data.task import load_task
from vsqa_ml.features.workers import chunk_bounds
from vsqa_ml.text import segment

can_fork = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")

FORKING = """
import os, signal, sys, threading, time
import vsqa_ml
from vsqa_ml.text import segment

def hold_the_lock():
    with segment.PYVI_LOCK:
        held.set()
        time.sleep(0.2)

model, held = vsqa_ml.load(sys.argv[1]), threading.Event()
expected = model.predict_proba(sys.argv[2])
segment._segment.cache_clear()
threading.Thread(target=hold_the_lock).start()
held.wait()
if not os.fork():
    signal.alarm(20)  # a child that hangs ends itself
    print("child", model.predict_proba(sys.argv[2]) == expected)
    sys.exit()  # runs the exit handlers, which delete pyvi's temporary model
os.wait()
print("parent", model.predict_proba(sys.argv[2]) == expected)
"""


@pytest.fixture(scope="module")
def many():
    few = vsqa_ml.generate(17, seed=7)["data"] * 8
    document = {"data": [entry | {"questions": [entry["questions"][number % 8]]} for number, entry in enumerate(few)]}
    assert len(chunk_bounds(load_task(document).stories)) > 1  # or no worker would start
    return document


@pytest.fixture(scope="module")
def alone(many):
    return SpatialQA(jobs=1).fit(many)


@pytest.mark.parametrize("backend", ["loky", "threading", pytest.param("multiprocessing", marks=can_fork)])
def test_jobs_and_the_backend_change_neither_the_model_nor_its_answers(many, alone, backend):
    with joblib.parallel_config(backend=backend):
        model = SpatialQA(jobs=2).fit(many)
        probabilities = model.predict_proba(many)
    assert model.__getstate__()["content"] == alone.__getstate__()["content"]
    assert probabilities == alone.predict_proba(many)


def test_a_model_can_be_sent_to_loky_workers(surface_model, plain):
    results = joblib.Parallel(2, backend="loky")(joblib.delayed(surface_model.predict_proba)(plain) for _ in range(2))
    assert results == [surface_model.predict_proba(plain)] * 2


@pytest.mark.parametrize("name", ["spatial_model", "surface_model"])
def test_threads_share_a_freshly_loaded_model(request, generated, name):
    model = request.getfixturevalue(name)
    documents = [{"data": [entry]} for entry in generated["data"]]
    expected = [model.predict_proba(document) for document in documents]
    segment._segment.cache_clear()
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(copy.deepcopy(model).predict_proba, documents)) == expected


@can_fork
def test_a_used_model_works_on_both_sides_of_a_fork(surface_model, plain, saved, tmp_path):
    surface_model.save(tmp_path / "model.joblib")
    command = [sys.executable, "-c", FORKING, tmp_path / "model.joblib", saved(plain)]
    result = subprocess.run(
        command, capture_output=True, text=True, timeout=120, env=os.environ | {"TMPDIR": str(tmp_path)}
    )
    assert result.stdout.splitlines() == ["child True", "parent True"], result.stderr
