"""YN: a claim, cut into its subject and what is said of it."""

from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.phrases import nouns, places
from vsqa_ml.reading.query import Query
from vsqa_ml.reading.questions.descriptions import describe, predicate, with_antecedent
from vsqa_ml.reading.questions.find_block import said_of_block
from vsqa_ml.reading.questions.spans import BREAKS, after_block, noun_end
from vsqa_ml.reading.scene import Doubts
from vsqa_ml.reading.words.tokens import END, first_of, trimmed

_SAYS_NOTHING = ("picture", "inside", "at", "pointer", "have")


def read_yes_no(tokens: list[Token], doubts: Doubts) -> Query:
    """ "X có ở trên Y không?", "Có phải mọi X đều ...?", "Có X nào ... không?", "X ở trên Y, đúng không?"."""
    tokens = trimmed(trimmed(tokens, (*BREAKS, "not", "or", "ask", "quantifier", "have"), left=False), ("ask", "is"))
    lead = len(tokens) - len(trimmed(tokens, ("have", "not", "only"), right=False))
    opening = {token.kind for token in tokens[:lead]}
    tokens = tokens[lead:]
    if tokens and tokens[0].kind in places.STARTS and tokens[0].kind != "level":  # "Bên trái X có hình tròn nào không?"
        verb = first_of(tokens, ("have", "is", "ask"))
        subject = trimmed(tokens[verb + 1 :], ("is", "have"))
        return _claim(subject, tokens[:verb], doubts, opening)
    cut = _main_predicate(tokens, "have" in opening, doubts)
    return _claim(tokens[:cut], tokens[cut:], doubts, opening)


def _claim(subject: list[Token], said: list[Token], doubts: Doubts, opening: set[str]) -> Query:
    subjects = describe(subject, doubts)
    said = trimmed([token for token in said if token.kind != "ask"], ("that", "contrast", "comma"))
    if said and said[0].kind in nouns.STARTS and said[0].kind != "size":
        said = [Token("is"), *said]  # "X có phải là hình tròn không?"
    conditions = (
        predicate(said, doubts) if not (subjects and subjects[0].noun.is_block) else said_of_block(said, doubts)
    )
    if subjects and not subjects[0].noun.is_block:
        conditions = tuple(each._replace(anchors=with_antecedent(each.anchors, subjects)) for each in conditions)
    read = bool(subjects) and (bool(conditions) or all(token.kind in _SAYS_NOTHING for token in said))
    return Query(subjects, conditions, denied="not" in opening, only="only" in opening, read=read)


def _second_predicate(kinds: list[str]) -> int:
    """ "Có X nào ở trên Y mà nằm dưới Z không?": where the description of X ends; 0 if nothing marks it."""
    first = next((at for at, kind in enumerate(kinds) if kind in places.STARTS), len(kinds))
    # A writer who opens the first clause with "mà" uses it for every relative clause, so only a comma tells.
    marks = ("comma", "contrast") if kinds[first - 1] == "that" else ("comma", "contrast", "that")
    joints = [at for at in range(first, len(kinds) - 1) if kinds[at] in marks and kinds[at + 1] in places.STARTS]
    joints = [at for at in joints if kinds[at - 1] in (*nouns.STARTS, "comma") and "which" not in kinds[at:]]
    # "mà" after a definite noun tells which one that is.
    joints = [at for at in joints if kinds[at] != "that" or "number" in kinds[first:at]]
    return next((at for at in joints if kinds[at] != "that"), joints[-1] if joints else 0)


def _main_predicate(tokens: list[Token], existential: bool, doubts: Doubts) -> int:
    """Where the subject ends: at "có", "đều" or "nào", else straight after the first noun."""
    kinds = [token.kind for token in tokens] + [END.kind]
    verbs = [at for at, kind in enumerate(kinds) if kind in ("have", "ask", "each")]
    for at in verbs:
        if kinds[at] != "have" or kinds[at + 1] in (*places.STARTS, "each", "not", "have", "only", "is"):
            return at - (kinds[at - 1] in ("not", "only"))
    if existential and (joint := _second_predicate(kinds)):
        return joint
    if existential and "which" in kinds[:-2]:
        end = after_block(tokens, kinds.index("which") + 1)
        return kinds.index("which") + 1 if kinds[end - 1] == "block" else end
    if verbs and not existential:
        at = verbs[0] if kinds[0] in ("block", "name") else verbs[-1]
        if kinds[at + 1] != "attribute" or not places.STARTS.intersection(kinds[at:]):
            return at - (kinds[at - 1] in ("not", "only"))
    end = noun_end(tokens)
    if "is" in kinds[end:]:
        return kinds.index("is", end)
    later = [at for at in range(end + 1, len(tokens)) if kinds[at] in places.STARTS and kinds[at - 1] in nouns.STARTS]
    verbal = [at for at in later if tokens[at].text.startswith("nằm") and not tokens[end].text.startswith("nằm")]
    if later and bool(verbal and kinds[0] != "number" and not existential) != doubts.other_way():
        return (verbal or later)[-1]  # "X ở trên Y nằm bên trái Z": the verb marks the claim
    return end
