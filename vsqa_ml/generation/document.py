"""Stories and their questions as a task document."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from vsqa_ml.data.labels import FR_NAMES
from vsqa_ml.errors import InputError
from vsqa_ml.generation.dice import Dice
from vsqa_ml.generation.layout import draw_scene
from vsqa_ml.generation.logic import DK, NO, YES, EdgeFact
from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.questions import choose_object, find_block, find_relation, yes_no
from vsqa_ml.generation.questions.asker import Asker, Question
from vsqa_ml.generation.questions.loose import FORMS as LOOSE_FORMS
from vsqa_ml.generation.story import tell
from vsqa_ml.generation.style import capitalised
from vsqa_ml.generation.world import ABOVE, BELOW, LEFT, RIGHT, TOUCH, Entity
from vsqa_ml.progress import track

Wanted = TypeVar("Wanted")
Form = Callable[[Asker, Wanted], Question | None]

_QUESTIONS_PER_TYPE = 2
_FEWEST_DISTINCT_THINGS = 3  # CO needs an anchor and two options
_TRIES_PER_FORM = 6
_FORMS_PER_ANSWER = 4
_EDGE_NAMES = {LEFT: "edge_left", RIGHT: "edge_right", ABOVE: "edge_top", BELOW: "edge_bottom"}

# Per type: the forms for each kind of answer, and how often that kind is aimed for.
_PLANS: dict[str, tuple[Mapping[Any, Mapping[Any, int]], Mapping[Any, int]]] = {
    "YN": (yes_no.FORMS, {YES: 1, NO: 1, DK: 1}),
    "FR": (find_relation.FORMS, {False: 7, True: 1}),
    "FB": (find_block.FORMS, {False: 6, True: 1}),
    "CO": (choose_object.FORMS, dict.fromkeys(choose_object.FORMS, 1)),
}


def generate(stories: int, seed: int = 0, *, progress: bool = False, loose: bool = False) -> dict[str, Any]:
    """A task document of `stories` stories, each with two questions of every type and their answers.

    A story depends only on the seed and its position, so a longer document begins with the shorter one.
    `loose` adds freer language, and gives each story the "scene" that its text states.
    """
    if stories < 0:
        raise InputError(f"the number of stories must not be negative, not {stories}")
    numbers = track(range(stories), "Generating", shown=progress)
    return {"name": "synthetic", "data": [_entry(Dice(f"{seed}:{number}"), loose) for number in numbers]}


def _entry(dice: Dice, loose: bool) -> dict[str, Any]:
    scene = draw_scene(dice, loose)
    while sum(not thing.twins for thing in scene.things) < _FEWEST_DISTINCT_THINGS:
        scene = draw_scene(dice, loose)
    teller = tell(dice, scene, loose)
    asker = Asker(teller)
    records: list[dict[str, Any]] = []
    for q_type, (forms, shares) in _PLANS.items():
        if loose and q_type == "YN":
            forms = {wanted: {**own, **LOOSE_FORMS} for wanted, own in forms.items()}
        questions: dict[str, Question] = {}
        while len(questions) < _QUESTIONS_PER_TYPE:
            if question := _ask(asker, forms, dice.weighted(shares)):
                questions.setdefault(question.text, question)
        for question in questions.values():
            records.append(_record(asker, len(records), q_type, question))
    entry = {"story": [teller.text()], "questions": records}
    return {**entry, "scene": _stated_scene(teller)} if loose else entry


def _stated_scene(teller: Narrator) -> dict[str, Any]:
    """The blocks, things and facts that the text gives, as they stand at its end. Nothing is inferred."""
    blocks, things = teller.scene.blocks, teller.scene.things
    ids: dict[Entity, str] = {block: block.name for block in blocks}
    objects, facts = [], []
    for number, thing in enumerate(things, 1):
        ids[thing] = f"o{number}"
        shape, colour, size = (trait or "" for trait in thing.traits)
        objects.append({"id": ids[thing], "block": thing.block.name, "shape": shape, "color": colour, "size": size})
    for fact in dict.fromkeys(teller.facts):
        if isinstance(fact, EdgeFact):
            relation, anchor = _EDGE_NAMES[fact.side], fact.thing.block.name
        else:
            relation, anchor = "touching" if fact.relation == TOUCH else fact.relation, ids[fact.anchor]
        facts.append([ids[fact[0]], f"not_{relation}" if fact.denied else relation, anchor])
    return {"blocks": [block.name for block in blocks], "objects": objects, "facts": facts}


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
