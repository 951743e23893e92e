"""Bytes in and out, whatever the file holds."""

import csv
import errno
import json
import os
import zipfile

import pytest

import vsqa_ml
from vsqa_ml import InputError, limits
from vsqa_ml.data.reading import read_json
from vsqa_ml.data.tables import read_table
from vsqa_ml.data.writing import check_outputs, write_csv, write_json, write_text, write_zip

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "the file is empty"),
        (b'{"data": [1,\n 2 3]}', "broken JSON at line 2, column 4"),
        (b'{"data": [1,]}', "comma"),
        (b'{"data": [{"story": "Kh', "cut short"),
        (b'{"data": [', "cut short"),
        (b"```json\n{}\n```", "no comments or code fences"),
        (b'{"answer": 1, "answer": 2}', "the key 'answer' appears twice"),
        (b"[" + b"1" * 5000 + b"]", "too many digits"),
        ('["hình"]'.encode("cp1252"), "save it as UTF-8"),
        (b"PK\x03\x04\x14\xff", "a zip archive"),
        (b"\x1f\x8b\x08\x08", "a gzip archive"),
        (b"[" * 65 + b"]" * 65, "nested deeper than the limit of 64"),
        (b"[" * 100_000, "nested deeper than the limit of 64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.json: .*{cause}"):
        read_json(tmp_path / "bad.json")


def test_nesting_at_the_limit_is_read(tmp_path):
    text = "[" * limits.JSON_DEPTH + "]" * limits.JSON_DEPTH
    (tmp_path / "deep.json").write_text(text)
    assert read_json(tmp_path / "deep.json") == json.loads(text)


@pytest.mark.parametrize("name", ["absent.json", "."])
def test_a_missing_file_or_a_folder_cannot_be_read(tmp_path, name):
    with pytest.raises(InputError, match="cannot be read"):
        read_json(tmp_path / name)


def test_text_survives_writing_even_with_a_lone_surrogate(tmp_path):
    write_json(tmp_path / "new" / "out.json", ["khối \ud83d"])
    assert read_json(tmp_path / "new" / "out.json") == ["khối \ud83d"]
    assert "khối".encode() in (tmp_path / "new" / "out.json").read_bytes()


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space left on device"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_full_disk_or_ctrl_c_leaves_only_the_old_file(tmp_path, monkeypatch, fault, raised):
    def fail(descriptor):
        raise fault

    write_text(tmp_path / "out", "old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_text(tmp_path / "out", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


@posix_only
def test_replacing_a_file_keeps_its_link_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_text(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


@posix_only
@pytest.mark.parametrize("alias", ["in.json", "sub/../in.json", "soft", "hard"])
def test_an_output_may_not_be_an_input_by_any_name(tmp_path, alias):
    source = tmp_path / "in.json"
    source.touch()
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    with pytest.raises(InputError, match="would overwrite"):
        check_outputs([tmp_path / alias], [source])


@pytest.mark.parametrize(
    ("outputs", "cause"),
    [
        (["."], "is a folder"),
        (["new/"], "is a folder"),
        (["file/out.json"], "is not a folder that you may write to"),
        (["out", "out"], "would overwrite"),
    ],
)
def test_hopeless_outputs_are_refused_before_the_work(tmp_path, monkeypatch, outputs, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=cause):
        check_outputs(outputs, [])


def test_zip_members_sit_at_the_root(tmp_path):
    write_zip(tmp_path / "out.zip", {"a.json": b"1"})
    with pytest.raises(InputError, match="plain file name"):
        write_zip(tmp_path / "out.zip", {"folder/a.json": b"1"})
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert archive.namelist() == ["a.json"]


def test_csv_text_is_never_a_formula(tmp_path):
    write_csv(tmp_path / "out.csv", [["=1+1", -2, "khối"]])
    assert list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())) == [["'=1+1", "-2", "khối"]]


def test_a_read_only_file_is_not_replaced(tmp_path):
    (tmp_path / "out").write_text("old")
    (tmp_path / "out").chmod(0o444)
    for attempt in (lambda path: check_outputs([path], []), lambda path: write_text(path, "new")):
        with pytest.raises(InputError, match="out: is read-only"):
            attempt(tmp_path / "out")
    assert (tmp_path / "out").read_text() == "old"


@posix_only
@pytest.mark.parametrize("mode", ["a", "r+"])
@pytest.mark.parametrize("through_a_link", [False, True])
def test_a_descriptor_is_written_where_its_owner_left_off(tmp_path, mode, through_a_link):
    (tmp_path / "log").write_text("before ")
    with open(tmp_path / "log", mode) as log:
        log.seek(0, os.SEEK_END)
        (tmp_path / "link").symlink_to(f"/dev/fd/{log.fileno()}")
        write_text(tmp_path / "link" if through_a_link else f"/dev/fd/{log.fileno()}", "new ")
        log.write("after")
    assert (tmp_path / "log").read_text() == "before new after"


@pytest.mark.parametrize("read", [read_json, vsqa_ml.load, lambda path: read_table(path, ["id", "score"])])
def test_a_git_lfs_pointer_is_named_with_the_remedy(tmp_path, read):
    (tmp_path / "file").write_text(f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n")
    with pytest.raises(vsqa_ml.VsqaError, match="file: a Git LFS pointer.*'git lfs pull'"):
        read(tmp_path / "file")
