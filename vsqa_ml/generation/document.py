"""Stories and their questions as a task document."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from vsqa_ml.data.labels import FR_NAMES
from vsqa_ml.errors import InputError
from vsqa_ml.generation.dice import Dice
from vsqa_ml.generation.layout import draw_scene
from vsqa_ml.generation.logic import DK, NO, YES
from vsqa_ml.generation.questions import choose_object, find_block, find_relation, yes_no
from vsqa_ml.generation.questions.asker import Asker, Question
from vsqa_ml.generation.story import tell
from vsqa_ml.generation.style import capitalised
from vsqa_ml.progress import track

Wanted = TypeVar("Wanted")
Form = Callable[[Asker, Wanted], Question | None]

_QUESTIONS_PER_TYPE = 2
_FEWEST_DISTINCT_THINGS = 3  # CO needs an anchor and two options
_TRIES_PER_FORM = 6
_FORMS_PER_ANSWER = 4

# Per type: the forms for each kind of answer, and how often that kind is aimed for.
_PLANS: dict[str, tuple[Mapping[Any, Mapping[Any, int]], Mapping[Any, int]]] = {
    "YN": (yes_no.FORMS, {YES: 1, NO: 1, DK: 1}),
    "FR": (find_relation.FORMS, {False: 7, True: 1}),
    "FB": (find_block.FORMS, {False: 6, True: 1}),
    "CO": (choose_object.FORMS, dict.fromkeys(choose_object.FORMS, 1)),
}


def generate(stories: int, seed: int = 0, *, progress: bool = False) -> dict[str, Any]:
    """A task document of `stories` stories, each with two questions of every type and their answers.

    A story depends only on the seed and its position, so a longer document begins with the shorter one.
    """
    if stories < 0:
        raise InputError(f"the number of stories must not be negative, not {stories}")
    numbers = track(range(stories), "Generating", shown=progress)
    return {"name": "synthetic", "data": [_entry(Dice(f"{seed}:{number}")) for number in numbers]}


def _entry(dice: Dice) -> dict[str, Any]:
    scene = draw_scene(dice)
    while sum(not thing.twins for thing in scene.things) < _FEWEST_DISTINCT_THINGS:
        scene = draw_scene(dice)
    teller = tell(dice, scene)
    asker = Asker(teller)
    records: list[dict[str, Any]] = []
    for q_type, (forms, shares) in _PLANS.items():
        questions: dict[str, Question] = {}
        while len(questions) < _QUESTIONS_PER_TYPE:
            if question := _ask(asker, forms, dice.weighted(shares)):
                questions.setdefault(question.text, question)
        for question in questions.values():
            records.append(_record(asker, len(records), q_type, question))
    return {"story": [teller.text()], "questions": records}


def _ask(asker: Asker, forms: Mapping[Wanted, Mapping[Form[Wanted], int]], wanted: Wanted) -> Question | None:
    """Keep to one form for a few tries, or the forms that are easy to satisfy would crowd out the rest."""
    for _ in range(_FORMS_PER_ANSWER):
        form = asker.dice.weighted(forms[wanted])
        for _ in range(_TRIES_PER_FORM):
            if question := form(asker, wanted):
                return question
    return None


def _record(asker: Asker, q_id: int, q_type: str, question: Question) -> dict[str, Any]:
    candidates = {"FR": FR_NAMES, "FB": [block.name for block in asker.scene.blocks]}.get(q_type, question.options)
    return {
        "q_id": q_id,
        "q_type": q_type,
        "reasoning_type": list(question.reasoning),
        "question": f"{capitalised(question.text)}?",
        "candidate_answers": list(candidates),
        "answer": list(question.answer),
    }
