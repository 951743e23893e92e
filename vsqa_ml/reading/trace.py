"""Why a text was read as it was: tokens, rules, references, and the runner-up. For `ask --trace`."""

from collections.abc import Iterable, Iterator

from vsqa_ml.reading.meaning import Condition, Description, Noun, Place, Query
from vsqa_ml.reading.question import ReadQuestion
from vsqa_ml.reading.scene import Scene
from vsqa_ml.reading.sentence import Sentence
from vsqa_ml.reading.story import Readings, steps_of
from vsqa_ml.reading.weights import WEIGHTS

_TELLING = 0.5  # a feature that weighs less is not shown


def trace_of(readings: Readings, question: ReadQuestion) -> list[str]:
    return [*_story(readings), *_question(question)]


def _story(readings: Readings) -> Iterator[str]:
    scene = readings[0]
    for step in steps_of(readings.states[0]):
        if step.rank >= 0:
            number, sentence = readings.sentences[step.sentence]
            yield f'Sentence {number + 1}: "{scene.sentences[number]}"'
            yield from _parse(sentence, step.rank)
        elif step.noun:
            meant = ", ".join(map(scene.describe, step.entities)) or "nothing"
            yield f"  reference: {_noun(step.noun)} -> {meant}{_weighed(step.features)}"
        elif weighed := _weighed(step.features):
            yield f"  coherence:{weighed}"
    if readings[1] is scene:
        yield f"Runner-up for the story: none within {readings.margin:.1f}"
        return
    best, second = _contents(scene), _contents(readings[1])
    yield f"Runner-up for the story, {scene.margin:.1f} behind:"
    yield from (f"  without: {line}" for line in best if line not in second)
    yield from (f"  with: {line}" for line in second if line not in best)


def _question(question: ReadQuestion) -> Iterator[str]:
    yield "Question:"
    yield from _parse(question.sentence, question.rank)
    yield f"  query: {_query(question.query)}"
    rivals = [
        f"Runner-up for the question, {behind:.1f} behind: {_query(query)}" for query, behind in question.rivals()
    ]
    yield rivals[0] if rivals else "Runner-up for the question: none"


def _parse(sentence: Sentence, rank: int) -> Iterator[str]:
    analysis, edges = sentence.analyses[rank], sentence.lattice.edges
    tokens = [token for at in analysis.edges if (token := edges[at].token)]
    yield "  tokens: " + " ".join(f"[{text}: {f'{kind} {value}'.strip()}]" for kind, value, text in tokens)
    yield "  rules: " + ", ".join(item.rule.name for item in analysis.parts if item.rule)
    if skipped := [feature.removeprefix("skip ") for feature in analysis.features if feature.startswith("skip ")]:
        yield f"  skipped: {', '.join(skipped)}"


def _weighed(features: Iterable[str]) -> str:
    return "".join(f" [{WEIGHTS[name]:+.1f} {name}]" for name in features if abs(WEIGHTS[name]) >= _TELLING)


def _contents(scene: Scene) -> list[str]:
    facts = [(f.subject, "not " * f.negated + f.relation, f.anchor) for f in scene.facts]
    said = [f"{scene.describe(subject)} / {relation} / {scene.describe(anchor)}" for subject, relation, anchor in facts]
    return [*(scene.describe(entity.index) for entity in scene.entities), *said]


def _noun(noun: Noun) -> str:
    words = (noun.quantifier, noun.number, noun.other, noun.size, noun.colour, noun.shape or noun.head, noun.name)
    more = (noun.ordinal and f"no. {noun.ordinal}", noun.anaphor and f"({noun.anaphor})")
    return " ".join(str(word) for word in (*words, *more) if word) or "something"


def _place(place: Place) -> str:
    return " ".join(filter(None, ("not" * place.negated, place.form * (place.form != "relation"), *place.relations)))


def _description(description: Description) -> str:
    return _noun(description.noun) + "".join(f" ({_condition(each)})" for each in description.conditions)


def _condition(condition: Condition) -> str:
    anchors = (" or " if condition.either else " and ").join(map(_description, condition.anchors))
    return f"{'or ' * condition.alternative}{_place(condition.place)} {anchors}".strip()


def _query(query: Query) -> str:
    if not query.read:
        return "not understood"
    said = [" and ".join(map(_description, query.subjects)), *map(_condition, query.conditions)]
    said += [f"against {_description(other)}" for other in query.others]
    said += [f"option {' and '.join(map(_description, option))}" for option in query.options]
    return "denied: " * query.denied + "; ".join([*said, *map(_query, query.further)])
