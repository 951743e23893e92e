from collections.abc import Iterator, Sequence
from typing import Any

import click

from vsqa_ml.cli import options

_SHOWN = 5
_SHOWN_WORDS = 20
_SHOWN_FAULTS = 20


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--against", type=options.PATH, metavar="TEST_FILE", help="Verify FILE as this test file's submission.")
@options.lexicon
@options.as_json
@options.jobs
def check(file: str, against: str | None, lexicon: str | None, as_json: bool, jobs: int) -> None:
    """Validate a task file and describe it, or verify a submission."""
    from vsqa_ml.evaluation import checking
    from vsqa_ml.evaluation.submission import refuse_faults

    found = checking.check(file, against, lexicon, jobs, progress=True)
    faults = found.get("faults", [])
    if as_json:
        options.print_json(found)
    elif against is None:
        sections = (_counts(found), _repeats(found), _leaks(found), _reading(found))
        click.echo("\n\n".join("\n".join(lines) for lines in sections))
    elif not faults:
        click.echo(f"{file} is a valid submission for {against}: {found['questions']:,} answers, nothing else changed")
    elif len(faults) > 1:
        click.echo("\n".join(_listed("Faults", faults, _SHOWN_FAULTS)))
    refuse_faults(faults)


def _listed(title: str, items: Sequence[str], shown: int = _SHOWN) -> list[str]:
    lines = [*items[:shown], *["... (--json has more)"] * (len(items) > shown)]
    return [f"{title}:", *(f"  {line}" for line in lines)] if items else []


def _counts(found: dict[str, Any]) -> Iterator[str]:
    yield f"{found['stories']:,} stories, {found['questions']:,} questions, {found['answered']:,} with an answer"
    for q_type, count in found["types"].items():
        shares = ", ".join(f"{label} {share:.1%}" for label, share in found["labels"][q_type].items())
        yield f"  {q_type} {count:>7,}  {shares}".rstrip()
    yield from _listed(f"Irregular answers ({len(found['irregular_answers']):,})", found["irregular_answers"])


def _repeats(found: dict[str, Any]) -> Iterator[str]:
    duplicates = [", ".join(map(str, same)) for same in found["duplicate_stories"]]
    overlaps = ["{} and {} share {:.0%}".format(*p["stories"], p["shared"]) for p in found["overlapping_stories"]]
    yield from _listed(f"Duplicate stories ({len(duplicates):,} sets)", duplicates) or ["Duplicate stories: none"]
    yield from _listed(f"Overlapping stories ({len(overlaps):,} pairs)", overlaps) or ["Overlapping stories: none"]
    yield f"Repeated questions: {found['repeated_questions']:,}"
    yield from _listed("Repeated with another answer", found["conflicting_answers"])


def _leaks(found: dict[str, Any]) -> Iterator[str]:
    yield f"Extra fields, never used as features: {', '.join(map(repr, found['extra_fields'])) or 'none'}"
    lines = [
        f"{leak['field']!r} tells whether {leak['q_type']} answers hold {' / '.join(leak['reveals'])}: "
        f"right {leak['accuracy']:.1%} of the time, against {leak['guessing']:.1%} by guessing"
        for leak in found["leaks"]
    ]
    otherwise = "none found" if found["answered"] else "cannot be tested without answers"
    yield from _listed("Fields that leak answers", lines, len(lines)) or [f"Fields that leak answers: {otherwise}"]
    if not found["answered"] and "indifinite" in found["extra_fields"]:
        yield "  In the official files, 'indifinite' is known to mark the DK answers."
    if hints := ", ".join(f"{hint['field']} ({hint['q_type']})" for hint in found["hints"]):
        yield f"Ordinary fields that hint at answers, so keep them out of your own features: {hints}"


def _reading(found: dict[str, Any]) -> Iterator[str]:
    yield f"Read: {found['sentences_read']:.1%} of sentences, {found['questions_read']:.1%} of questions"
    yield f"Doubtful: {found['sentences_doubtful']:.1%} of sentences, {found['questions_doubtful']:.1%} of questions"
    if found["not_vietnamese"]:
        yield f"Stories that are not Vietnamese with diacritics: {found['not_vietnamese']:,}"
    yield from _listed("Sentences not read", found["unread_sentences"])
    yield from _listed("Sentences that may be misread", found["doubtful_sentences"])
    yield from _listed("Questions not read", found["unread_questions"])
    words = [f"{row['count']:>5,}  {row['word']:<8}  {row['example']}" for row in found["unknown_words"]]
    yield from _listed("Unknown words, which --lexicon can teach", words, _SHOWN_WORDS) or ["Unknown words: none"]
