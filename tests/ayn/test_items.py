import json

import pytest
from ayn.samples import spoken_items, statement_items, without, write_items

from vsqa_ml.ayn.items import read_task, read_tasks
from vsqa_ml.errors import InputError

GOOD = statement_items(2)


def test_the_subtask_is_told_from_the_fields(tmp_path):
    assert read_task(write_items(tmp_path / "a", without(spoken_items(1), "label", "transcript"))).subtask == "1a"
    assert read_task(write_items(tmp_path / "c", without(GOOD, "labels"))).subtask == "1c"


def test_audio_paths_start_at_the_file_or_the_data_folder(tmp_path):
    path = write_items(tmp_path / "a.jsonl", spoken_items(1))
    assert read_task(path).items[0].audio == tmp_path / "audio/s0-0.wav"
    assert read_task(path, tmp_path / "media").items[0].audio == tmp_path / "media/audio/s0-0.wav"


def test_media_lie_in_the_tasks_folder_or_beside_it(tmp_path, monkeypatch):
    for name in ("task1a/audio/s0-0.wav", "audio/s0-0.wav", "audio/s0-1.wav", "images/s0-0.jpg"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    write_items(tmp_path / "task1a/dev.jsonl", spoken_items(2))
    monkeypatch.chdir(tmp_path / "task1a")
    first, second = read_task("dev.jsonl").items
    assert first.audio.samefile(tmp_path / "task1a/audio/s0-0.wav")
    assert (second.audio, first.image) == (tmp_path / "audio/s0-1.wav", tmp_path / "images/s0-0.jpg")


def test_a_table_of_both_subtasks_leaves_floats_and_gaps(tmp_path):
    gaps = {"statements": None, "labels": float("nan"), "transcript": float("nan")}
    rows = [{**item, **gaps, "label": label} for item, label in zip(spoken_items(2), (2.0, float("nan")), strict=True)]
    task = read_task(write_items(tmp_path / "a", rows))
    assert (task.subtask, [repr(item.label) for item in task.items]) == ("1a", ["2", "None"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_windows_files_blank_lines_and_separators_inside_text(tmp_path, encoding):
    item = {"id": 7, "transcript": "شاي\u2028قهوة", "label": 2}
    (tmp_path / "a").write_bytes(f"\r\n{json.dumps(item, ensure_ascii=False)}\r\n\r\n".encode(encoding))
    (read,) = read_task(tmp_path / "a").items
    assert (read.id, read.text, read.label) == ("7", "شاي\u2028قهوة", 2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (GOOD[0], "the id 's0-0' is also at .*line 1"),
        ('{"id": "x", ', "broken JSON at column"),
        ("[1, 2]", "expected JSON Lines"),
        ({"id": "x"}, "not an Ayn-VQA item"),
        (spoken_items(1)[0], "an item of subtask 1a in a file of subtask 1c"),
        ({**GOOD[1], "id": None}, "'id' must be"),
        ({**GOOD[1], "statements": ["a", "b"]}, "'statements' must be a list of three"),
        ({**GOOD[1], "statements": ["a", "b", 3]}, "each statement must be text"),
        ({**GOOD[1], "statements": ["a", "b", "c" * 3000]}, "each statement is longer than the limit"),
        ({**GOOD[1], "labels": [True, True, False]}, "'labels' must be a list of one true and two false"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    path = tmp_path / "task.jsonl"
    path.write_text(json.dumps(GOOD[0]) + "\n" + (line if isinstance(line, str) else json.dumps(line)))
    with pytest.raises(InputError, match=f"task.jsonl, line 2: {message}"):
        read_task(path)


@pytest.mark.parametrize("label", [3, -1, 0.5, True, "B", [0]])
def test_a_bad_spoken_label_is_refused(tmp_path, label):
    with pytest.raises(InputError, match="'label' must be the number 0, 1 or 2"):
        read_task(write_items(tmp_path / "a", [{**spoken_items(1)[0], "label": label}]))


def test_files_may_share_ids_but_not_items_or_subtasks(tmp_path):
    english = write_items(tmp_path / "en", GOOD)
    arabic = write_items(tmp_path / "ar", [{**GOOD[0], "statements": ["طين", "صوف", "خشب"]}])
    assert len(read_tasks([english, arabic]).items) == 3
    with pytest.raises(InputError, match="repeats the item"):
        read_tasks([english, english])
    with pytest.raises(InputError, match="train one model for each"):
        read_tasks([english, write_items(tmp_path / "a", spoken_items(1))])


def test_a_json_list_with_labels_as_text(tmp_path):
    items = [{"id": "a", "transcript": "شاي", "label": "2"}, {"id": "b", "transcript": "قهوة", "label": 0}]
    (tmp_path / "a.json").write_text(json.dumps(items, indent=1))
    assert [(item.id, item.label) for item in read_task(tmp_path / "a.json").items] == [("a", 2), ("b", 0)]
    (tmp_path / "a.json").write_text(json.dumps([*items, 3]))
    with pytest.raises(InputError, match="a.json, item 3: expected an object, not 3"):
        read_task(tmp_path / "a.json")
