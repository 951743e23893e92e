"""One question, answered with its reasons."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from vsqa_ml.data.labels import Label
from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.task import Question, Story, candidate_texts, question_text, question_type, story_text
from vsqa_ml.drawing import card, draw_case, write_picture
from vsqa_ml.errors import InputError, VsqaWarning
from vsqa_ml.features.case import Case, Group, ReadStory
from vsqa_ml.features.doubts import doubts_about
from vsqa_ml.models.decoding import Decision
from vsqa_ml.models.fitted import Fitted
from vsqa_ml.models.screening import NO_DIACRITICS
from vsqa_ml.models.training import rules_say
from vsqa_ml.reading.question import guess_type
from vsqa_ml.reasoning.explanation import explain
from vsqa_ml.text.normalise import looks_vietnamese

if TYPE_CHECKING:
    import pandas as pd

_SHOWN_FEATURES = 5


@dataclass(frozen=True)
class Answer:
    value: list[Label]  # as a task file holds it
    confidence: float
    reasons: list[str]  # the facts, each with its sentence, and the rules that join them
    q_type: str
    probabilities: dict[Label, float]
    features: list[tuple[str, float]]  # what weighed most, in log odds towards the answer
    unread: list[str]  # what the reader did not understand, or may have misread
    _case: Case = field(repr=False, compare=False)

    def picture(self, path: PathLike | None = None) -> str:
        """The scene as SVG text, with the things asked about marked. With `path`, also a file of the format named."""
        svg = draw_case(self._case)
        if path is not None:
            write_picture(path, svg)
        return svg

    def to_frame(self) -> "pd.DataFrame":
        """One row for each label."""
        import pandas as pd

        rows = [(label, chance, label in self.value) for label, chance in self.probabilities.items()]
        return pd.DataFrame(rows, columns=["label", "probability", "chosen"])

    def _repr_html_(self) -> str:
        said = f"{self._case.asked.in_words(self.value)} (confidence {min(self.confidence, 0.99):.0%})"
        weights = [f"{weight:+.2f} {name}" for name, weight in self.features]
        lists = {"Not read": self.unread, "Why": self.reasons, "Features that weighed most": weights}
        return card(self._case.question, said, lists, self.picture())


@lru_cache(maxsize=32)
def _read_story(text: str, fitted: Fitted) -> ReadStory:
    """People ask several questions of one story."""
    return ReadStory(Story(text, (), "story"), fitted.setup.lexicon)


def answer_one(
    fitted: Fitted,
    groups: Mapping[str, Group],
    story: object,
    question: object,
    q_type: str | None,
    candidates: Sequence[str] | None,
    no_dk: bool,
) -> Answer:
    read = _read_story(story_text(story, "story"), fitted)
    text = question_text(question, "question")
    if not looks_vietnamese(read.story.text) or not looks_vietnamese(text):
        warnings.warn(f"the text is {NO_DIACRITICS}", VsqaWarning, stacklevel=3)
    q_type = question_type(q_type, "question") if q_type else guess_type(text, read.lexicon)
    if q_type == "FB" and (candidates is None or not len(candidates)):
        candidates = sorted(block.name for block in read.scenes[0].blocks)
        if not candidates:
            raise InputError("story: no block was found in it, so the question's candidates must be given")
    asked = Question(q_type, text, candidate_texts(candidates, q_type, "question"), "question")
    case = Case(read, asked, fitted.setups(read.story.text, no_dk)[q_type])
    return explained(case, fitted.decide([case], groups, no_dk)[0], fitted, groups)


def explained(case: Case, decision: Decision, fitted: Fitted, groups: Mapping[str, Group]) -> Answer:
    answer = Answer(
        value=decision.answer,
        confidence=decision.confidence,
        reasons=reasons_for(case, decision) if "evidence" in groups else [],
        q_type=case.q_type,
        probabilities=dict(zip(case.labels, decision.probabilities, strict=True)),
        features=_weighing(case, decision, fitted, groups),
        unread=doubts_about(case),
        _case=case,
    )
    return answer if answer.reasons else replace(answer, reasons=["The answer rests on the features alone."])


def reasons_for(case: Case, decision: Decision) -> list[str]:
    if not case.verdict.read:
        return []
    reasons = explain(case.query, case.q_type, case.labels, case.world, case.conventions)
    by_rule = [label for position, label in enumerate(case.labels) if position in case.verdict.chosen]
    if by_rule != decision.answer:
        reasons.append(f"The rules alone give {by_rule}; the model's trees or a forbidden label changed that.")
    return reasons


def _weighing(case: Case, decision: Decision, fitted: Fitted, groups: Mapping[str, Group]) -> list[tuple[str, float]]:
    """Contributions to the chosen labels; for an empty answer, against all the labels."""
    head = fitted.heads[case.q_type]
    rows = [at for at, label in enumerate(case.labels) if label in decision.answer] or list(range(len(case.labels)))
    sign = 1 if decision.answer else -1
    start = head.start_scores(np.array(rules_say(case, groups))[rows], np.array(rows)).mean()
    weights = {
        "start (rules' verdict)" if case.verdict.read and "evidence" in groups else "start (label shares)": start
    }
    if head.columns:
        added = head.contributions(fitted.rows([case], case.q_type, groups)[rows])
        weights |= {name: weight for name, weight in added.items() if abs(weight) >= 0.005}
    heaviest = sorted(weights.items(), key=lambda item: -abs(item[1]))[:_SHOWN_FEATURES]
    return [(name, round(sign * float(weight), 3)) for name, weight in heaviest]
