"""What is in a task file, and how much of it the reader understands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from vsqa_ml.data.labels import TYPES
from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.task import Gold, Source, Story, Task, load_task
from vsqa_ml.errors import InputError
from vsqa_ml.evaluation.leaks import fields_of, find_leaks, label_name
from vsqa_ml.evaluation.repeats import duplicate_stories, overlapping_stories, repeated_questions
from vsqa_ml.evaluation.results import Findings
from vsqa_ml.evaluation.submission import answer_fault, submission_faults
from vsqa_ml.features.case import Case, ReadStory, Setup
from vsqa_ml.features.doubts import doubtful_sentences, is_doubtful
from vsqa_ml.features.workers import chunk_bounds, spread
from vsqa_ml.reading.lexicon import lexicon_lines
from vsqa_ml.text.normalise import looks_vietnamese

# These follow the answer in sound files too: one names the steps to it, the other the order in which writers ask.
_HINTING = ("reasoning_type", "q_id")
_UNKNOWN_WORDS = 100
_UNREAD_EXAMPLES = 20


def check(
    document: Source,
    against: Source | None = None,
    lexicon: PathLike | Sequence[str] | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> Findings:
    """Validate a task file, with or without answers, and describe it. A malformed one raises `InputError`.

    With `against`, a test file, it is checked as a submission instead: the result has the counts and `faults`,
    which is empty only if every answer is filled legally and nothing else differs from the test file.
    """
    task, lines = load_task(document), lexicon_lines(lexicon)
    types = Counter(question.q_type for question in task.questions)
    counts = {"stories": len(task.stories), "questions": types.total(), "types": {t: types[t] for t in TYPES}}
    if against is not None:
        return Findings(counts, faults=submission_faults(task, load_task(against)))
    if not types:
        raise InputError(f"{task.name}: has no questions")
    answers = task.answers()
    if not any(answers):  # a test file's empty FB lists are blanks, not answers
        answers = [None] * len(answers)
    repeats, conflicts = repeated_questions(task, answers)
    telling = find_leaks(task, answers)
    found = {
        **counts,
        "answered": len(answers) - answers.count(None),
        "labels": _label_shares(task, answers),
        "irregular_answers": _irregular_answers(task, answers),
        "duplicate_stories": duplicate_stories(task),
        "overlapping_stories": overlapping_stories(task),
        "repeated_questions": repeats,
        "conflicting_answers": conflicts,
        "extra_fields": sorted({name for fields in fields_of(task) for name in fields} - {"q_id", "candidate_answers"}),
        "leaks": [each for each in telling if each["field"] not in _HINTING],
        "hints": [each for each in telling if each["field"] in _HINTING],
        **_reading(task, lines, jobs, progress),
    }
    return Findings(found)


def _label_shares(task: Task, answers: Sequence[Gold | None]) -> dict[str, dict[str, float]]:
    """The share of each type's answers that hold each label."""
    shares = {}
    for q_type in TYPES:
        own = [a for q, a in zip(task.questions, answers, strict=True) if q.q_type == q_type and a is not None]
        counts = Counter(label for answer in own for label in answer or ["no label"])
        shares[q_type] = {label_name(q_type, label): counts[label] / len(own) for label in sorted(counts, key=str)}
    return shares


def _irregular_answers(task: Task, answers: Sequence[Gold | None]) -> list[str]:
    """Answers that we can read, but that would be faults in a submission."""
    rows = zip(task.questions, task.records(), answers, strict=True)
    return [
        f"{question.place}: {fault}"
        for question, record, answer in rows
        if answer is not None and (fault := answer_fault(question, record))
    ]


@dataclass
class _Tally:
    sentences: int = 0
    unread_sentences: list[str] = field(default_factory=list)
    doubtful_sentences: list[str] = field(default_factory=list)
    doubtful_questions: int = 0
    unread_questions: list[str] = field(default_factory=list)
    unknown: list[tuple[str, str]] = field(default_factory=list)  # each word with its sentence or question


def _tally(stories: Sequence[Story], lexicon: tuple[str, ...]) -> _Tally:
    tally, setup = _Tally(), Setup(lexicon)
    for story in stories:
        read = ReadStory(story, lexicon)
        scene = read.scenes[0]
        tally.sentences += len(scene.sentences)
        tally.unread_sentences += [scene.sentences[at] for at in scene.unread]
        tally.doubtful_sentences += [scene.sentences[at] for at in doubtful_sentences(scene)]
        tally.unknown += [(word, scene.sentences[at]) for word, at in scene.unknown_words]
        for question in story.questions:
            case = Case(read, question, setup)
            tally.unread_questions += [] if case.verdict.read else [question.text]
            tally.doubtful_questions += is_doubtful(case)
            tally.unknown += [(word, question.text) for word in case.read_question.unknown_words]
    return tally


def _reading(task: Task, lexicon: tuple[str, ...], jobs: int | None, progress: bool) -> dict[str, Any]:
    chunks = [(task.stories[at], lexicon) for at in chunk_bounds(task.stories)]
    tallies = spread(_tally, chunks, jobs, "reading" * progress)
    total = sum(tally.sentences for tally in tallies)
    sentences = [text for tally in tallies for text in tally.unread_sentences]
    questions = [text for tally in tallies for text in tally.unread_questions]
    doubtful = [text for tally in tallies for text in tally.doubtful_sentences]
    unknown = [pair for tally in tallies for pair in tally.unknown]
    shortest_example = dict(sorted(unknown, key=lambda pair: -len(pair[1])))
    return {
        "sentences": total,
        "sentences_read": (total - len(sentences)) / max(total, 1),
        "questions_read": 1 - len(questions) / len(task.questions),
        "sentences_doubtful": len(doubtful) / max(total, 1),
        "questions_doubtful": sum(tally.doubtful_questions for tally in tallies) / len(task.questions),
        "not_vietnamese": sum(not looks_vietnamese(story.text) for story in task.stories),
        "unread_sentences": [text for text, _ in Counter(sentences).most_common(_UNREAD_EXAMPLES)],
        "doubtful_sentences": [text for text, _ in Counter(doubtful).most_common(_UNREAD_EXAMPLES)],
        "unread_questions": [text for text, _ in Counter(questions).most_common(_UNREAD_EXAMPLES)],
        "unknown_words": [
            {"word": word, "count": count, "example": shortest_example[word]}
            for word, count in Counter(word for word, _ in unknown).most_common(_UNKNOWN_WORDS)
        ],
    }
