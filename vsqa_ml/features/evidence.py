"""What the rules conclude, under which assumptions, and how well the text was read."""

from math import log1p

from vsqa_ml.features.case import WIDEST_MARGIN, Case, Features
from vsqa_ml.reading.meaning import descriptions_in
from vsqa_ml.reading.scene import DIRECTIONS
from vsqa_ml.reasoning.conventions import CONVENTIONS, LOGIC
from vsqa_ml.reasoning.quantifiers import is_counting, is_universal
from vsqa_ml.reasoning.verdicts import Verdict

CATALOGUE = {
    "rule": "per label: 1 if the rules choose it, under the model's conventions",
    "support": "per label: 1 if it follows, -1 if the contrary does, 0 if open; a share where FR has several pairs",
    "other_reading": "per label: how `support` changes under the nearest reading that gives another answer",
    "plain_logic": "per label: how `support` changes with no convention on",
    "flipped_*": "per label: how `support` changes with one convention switched the other way",
    "as_style_*": "per label: how `support` changes under the conventions of another of the model's styles",
    "in_style_*": "1 for the story's style, where the model has several",
    "unread": "1 if the question, or what it speaks of, was not understood",
    "unmatched": "definite descriptions of the question that fit nothing",
    "loose": "descriptions taken for something that they do not quite fit",
    "first_matches": "entities that the subject (FR: first thing; CO: first option) fits",
    "second_matches": "entities that FR's second thing or CO's second option fits",
    "descriptions": "descriptions in the question, nested ones included",
    "negated": "1 if the question's main condition is negated",
    "universal": "1 if the question speaks of all of something",
    "counting": "1 if the question counts",
    "asks_distance": "1 if its main condition is near, far or touching",
    "asks_direction": "1 if its main condition has a direction",
    "speaks_of_distance": "1 if the story states any near or far",
    "unknown_in_question": "words of the question that the lexicon lacks",
    "unknown_in_story": "words of the story that the lexicon lacks",
    "unread_sentences": "sentences that gave neither an entity nor a fact",
    "guesses": "mentions in the story that fitted nothing exactly, or several things",
    "vague_objects": "objects whose shape was never learned",
    "rule_by_*": "per label: a count of trouble, positive where the rules choose the label and negative elsewhere: "
    "question (unknown words), story (unknown words and unread sentences), scene (unmatched, vague, contradictory), "
    "doubt, or rival (how near a reading with another answer is)",
    "doubt": "a weighted sum of the signs of a misreading: strain, a low margin, skipped words, incoherence, an empty "
    "block, objects of which nothing is said, an unmatched description, and an answer that nothing supports",
    "margin": "by how much the story's reading beat its runner-up, up to 1.2",
    "skipped_in_story": "known words of the story that no phrase could use",
    "skipped_in_question": "the same of the question",
    "incoherence": "places where the reading does not hang together: an empty block, a count that does not add up, ...",
    "story_strain": "log of one plus what the unlikely choices in the story's reading cost",
    "question_strain": "the same of the question",
    "contradictions": "entities that the story puts left of or above themselves",
}


def _chosen(verdict: Verdict) -> list[float]:
    return [float(position in verdict.chosen) for position in range(len(verdict.support))]


def _change(verdict: Verdict, other: Verdict) -> list[float]:
    return [after - before for before, after in zip(verdict.support, other.support, strict=True)]


def _turn(verdict: Verdict, other: Verdict) -> list[float]:
    return [after - before for before, after in zip(_chosen(verdict), _chosen(other), strict=True)]


def _story_reading(case: Case) -> dict[str, float]:
    world = case.read_story.world(case.setup.conventions)
    scene, left, above = world.scene, world.holds["left"], world.holds["above"]
    return {
        "speaks_of_distance": world.speaks_of_distance,
        "unknown_in_story": len(scene.unknown_words),
        "unread_sentences": len(scene.unread),
        "guesses": scene.guesses,
        "margin": min(scene.margin, WIDEST_MARGIN),
        "skipped_in_story": len(scene.skipped),
        "incoherence": len(scene.flaws),
        "story_strain": log1p(scene.strain),
        "vague_objects": sum(not entity.shape for entity in scene.objects),
        "contradictions": sum((left[index] | above[index]) >> index & 1 for index in range(world.size)),
    }


# Too few questions of a type go wrong for a head to weigh the signs one by one, so it gets their sum. The weights are a
# logistic fit of errors on the calibration batches, over all types, rounded.
def _story_doubt(case: Case) -> float:
    scene = case.read_story.scenes[0]
    placed = {end for fact in scene.facts for end in (fact.subject, fact.anchor)}
    return (
        0.6 * log1p(5 * scene.strain / max(len(scene.sentences), 5))
        + 0.4 * max(WIDEST_MARGIN - scene.margin, 0)
        + 0.2 * log1p(len(scene.flaws) + len(scene.skipped))
        + 0.9 * any(flaw == "empty block" for flaw, _ in scene.flaws)
        + 0.5 * log1p(sum(entity.index not in placed for entity in scene.objects))
    )


def _question_doubt(case: Case) -> float:
    """A fact that the reader missed shows as DK, as "neither", or as no block."""
    verdict, read = case.verdict, case.read_question
    is_open = max(verdict.support) <= 0 or (case.q_type != "FB" and verdict.chosen == {len(case.labels) - 1})
    return 0.7 * log1p(read.analysis.strain) + 1.1 * is_open + 1.5 * bool(verdict.unmatched)


def evidence(case: Case) -> Features:
    verdict, query, conventions = case.verdict, case.query, case.setup.conventions
    nouns = [description.noun for description in descriptions_in(query)]
    asked = [relation for condition in query.conditions for relation in condition.place.relations]
    parse = case.read_question.analysis
    story, chosen = case.read_story.once(_story_reading, case), _chosen(verdict)
    doubt = case.read_story.once(_story_doubt, case) + _question_doubt(case)
    features: dict[str, float | list[float]] = {
        **story,
        "rule": chosen,
        "support": list(verdict.support),
        "unread": not verdict.read,
        "unmatched": verdict.unmatched,
        "loose": verdict.loose,
        "first_matches": verdict.first.bit_count(),
        "second_matches": verdict.second.bit_count(),
        "descriptions": len(nouns),
        "negated": query.denied or any(condition.place.negated for condition in query.conditions),
        "universal": any(map(is_universal, nouns)),
        "counting": any(map(is_counting, nouns)),
        "asks_distance": any(relation in ("near", "far", "touching") for relation in asked),
        "asks_direction": any(relation in DIRECTIONS for relation in asked),
        "unknown_in_question": len(case.read_question.unknown_words),
        "skipped_in_question": parse.skipped,
        "question_strain": log1p(parse.strain),
        "doubt": doubt,
    }
    # Trouble should lower the chosen label and raise the others, which no single split on a plain count can do.
    troubles = {
        "question": len(case.read_question.unknown_words),
        "story": story["unknown_in_story"] + story["unread_sentences"],
        "scene": verdict.unmatched + story["vague_objects"] + story["contradictions"],
        "doubt": doubt,
    }
    for where, count in troubles.items():
        features[f"rule_by_{where}"] = [count if is_chosen else -count for is_chosen in chosen]
    if case.wants("evidence.other_reading"):
        features["other_reading"] = _change(verdict, case.rival[0])
    if case.wants("evidence.rule_by_rival"):
        features["rule_by_rival"] = [
            change * (case.rival[1] - WIDEST_MARGIN) for change in _turn(verdict, case.rival[0])
        ]
    if case.wants("evidence.plain_logic"):
        features["plain_logic"] = _change(verdict, case.reasoned(LOGIC)[0] if conventions else verdict)
    for name in case.setup.rivals:
        if case.wants(f"evidence.flipped_{name}") and case.q_type in CONVENTIONS[name].affects:
            features[f"flipped_{name}"] = _change(verdict, case.reasoned(conventions ^ {name})[0])
    for style, theirs in enumerate(case.setup.styles.conventions if case.setup.styles else ()):
        features[f"in_style_{style + 1}"] = style == case.setup.style
        if style != case.setup.style and case.wants(f"evidence.as_style_{style + 1}"):
            features[f"as_style_{style + 1}"] = _change(verdict, case.reasoned(theirs)[0])
    return features
