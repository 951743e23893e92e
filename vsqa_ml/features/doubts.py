"""In words, why a reading may be wrong: for `check`, `Answer.unread` and the count that `predict` gives."""

from vsqa_ml.features.case import Case
from vsqa_ml.reading.scene import Scene

_CLOSE = 0.5  # a runner-up this near is about as likely


def doubtful_sentences(scene: Scene) -> dict[int, str]:
    """Those that were read, but badly, each with its first cause."""
    causes = [*scene.flaws, *(("a word was skipped", at) for at in scene.skipped)]
    return {at: cause for cause, at in reversed(causes) if at not in scene.unread}


def is_contested(case: Case) -> bool:
    """A reading that is nearly as good gives another answer."""
    has_close_rival = case.read_story.scenes[0].margin < _CLOSE or bool(case.read_question.rivals(_CLOSE))
    return has_close_rival and case.rival[1] < _CLOSE


def is_doubtful(case: Case) -> bool:
    return case.verdict.read and bool(case.world.scene.flaws or case.verdict.unmatched or is_contested(case))


def doubts_about(case: Case) -> list[str]:
    scene, verdict = case.world.scene, case.verdict
    doubts = [f'Sentence {at + 1} was not understood: "{scene.sentences[at]}"' for at in scene.unread]
    for at, cause in sorted(doubtful_sentences(scene).items()):
        doubts.append(f'Sentence {at + 1} may be misread ({cause}): "{scene.sentences[at]}"')
    unknown = {"story": [word for word, _ in scene.unknown_words], "question": case.read_question.unknown_words}
    for where, words in unknown.items():
        if words:
            doubts.append(f"Unknown words in the {where}, skipped or guessed: {', '.join(dict.fromkeys(words))}")
    if verdict.unmatched:
        doubts.append("The question describes something that the story does not have in those words.")
    if not verdict.read:
        doubts.append(
            "The question was not understood, so the answer is a guess. "
            "One can ask yes or no (YN), how two things lie (FR), which block (FB), or which of two (CO)."
        )
    elif is_contested(case):
        doubts.append("The text is ambiguous: a reading that is nearly as likely gives another answer.")
    return doubts
