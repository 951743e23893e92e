"""What can be told of a task's text before any slow library is imported."""

import re
import warnings
from heapq import nlargest

from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.task import Question, Story, Task, load_task, question_text, story_text
from vsqa_ml.errors import VsqaWarning
from vsqa_ml.features.case import Case, ReadStory, Setup
from vsqa_ml.reading.lexicon import lexicon_lines, lexicon_with
from vsqa_ml.reading.question import guess_type
from vsqa_ml.text.normalise import looks_vietnamese

NO_DIACRITICS = "not Vietnamese with diacritics; without them many words look alike, and another language is guessed at"
_SUSPECTS = 5
_LARGE_COUNT = re.compile(r"\d{2,6}")


def screened(path: PathLike, lexicon: PathLike | None = None) -> Task:
    """A task file, checked as far as it can be at once."""
    task = load_task(path)
    screen(task.stories, lexicon)
    return task


def screen(stories: tuple[Story, ...], lexicon: PathLike | None = None) -> None:
    """Read the texts likeliest to pass the reader's limits now, so that a refusal does not wait for the rest."""
    lines = lexicon_lines(lexicon)
    for story in nlargest(_SUSPECTS, stories, key=_likely_objects):
        _ = ReadStory(story, lines).scenes
    asked = ((story, question) for story in stories for question in story.questions)
    for story, question in nlargest(_SUSPECTS, asked, key=lambda pair: len(pair[1].text)):
        _ = Case(ReadStory(story, lines), question, Setup(lines)).read_question


def screen_one(story: str, question: str, q_type: str | None) -> None:
    told, text = story_text(story, "story"), question_text(question, "question")
    asked = Question(q_type or guess_type(text, lexicon_with(())), text, place="question")
    screen((Story(told, (asked,), "story"),))


def _likely_objects(story: Story) -> int:
    return len(story.text) // 20 + sum(map(int, _LARGE_COUNT.findall(story.text)))


def warn_of_foreign_text(task: Task) -> None:
    texts = [(s.place, s.text) for s in task.stories] + [(q.place, q.text) for q in task.questions]
    if foreign := [place for place, text in texts if not looks_vietnamese(text)]:
        more = f" (and {len(foreign) - 1:,} more)" if len(foreign) > 1 else ""
        message = f"{foreign[0]}{more}: {NO_DIACRITICS}"
        warnings.warn(message, VsqaWarning, stacklevel=4)
