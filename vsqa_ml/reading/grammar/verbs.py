"""Having and being, what may come before a place, and the words that only join phrases."""

from vsqa_ml.reading.grammar.rules import rule
from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.meaning import HAS, IS, Place

_JOINTS = (
    "comma|colon|stop|and|or|that|contrast|topic|each|also|ask|respectively|next|compared|where|relation_word"
    "|position_word|doubt|correction|false|empty|among|by|move|extra|almost"
)


@rule("Verb: have|with|passive extra?", "khối A có thêm", "hình vuông được một hình tròn chạm vào")
def have(word: Token, extra: Token | None) -> Place:
    return HAS.marked(word.value or word.kind, *["extra"] * bool(extra))


@rule("Verb: object? unknown|distance=touching", "khối A khuếch một hình tròn", weight=-1.3)
def unknown_verb(_homonym: Token | None, _word: Token) -> Place:
    return HAS.marked("guessed")


@rule("Verb: is|named", "chúng là A và B")
def be(word: Token) -> Place:
    return IS.marked(word.kind)


@rule("Verb: not|only|have|is|each Verb", "không có", "chỉ chứa", "đều có", weight=0.3)
def limited_verb(word: Token, verb: Place) -> Place:
    if word.kind == "not":
        return verb._replace(negated=not verb.negated)
    return verb.marked("asserted" if word.kind in ("have", "is") else word.kind)


@rule("Place: at Place", "nằm ở bên trái", weight=0.3)
def lying(verb: Token, place: Place) -> Place:
    is_resting = verb.value == "lies" and "bare" in place.marks
    return place.marked(verb.value or "at", *["resting"] * is_resting)


@rule("Place: move of|side|direction? Place", "dời sang bên trái", weight=0.5)
def moving(_verb: Token, _to: Token | None, place: Place) -> Place:
    return place.marked("moved")


@rule("Place: have|is Place", "có ở bên trái", weight=0.2)
def asserted_place(_verb: Token, place: Place) -> Place | None:
    return None if place.marks >= {"weak"} and place.form == "inside" else place.marked("asserted")


@rule("Place: not Place", "không chạm vào", weight=0.3)
def denied_place(_not: Token, place: Place) -> Place:
    return place._replace(negated=not place.negated)


@rule("Place: only|passive|extra Place", "chỉ chạm vào", "bị kẹp giữa", weight=0.1)
def qualified_place(word: Token, place: Place) -> Place:
    return place.marked(word.kind)


@rule(f"Joint: {_JOINTS}", "hình tròn và hình vuông")
def joint(word: Token) -> frozenset[str]:
    return frozenset({word.kind, word.value or word.kind})


@rule("Joint: not", "nó có ở trên hình vuông không", weight=-0.8)
def bare_not(_not: Token) -> frozenset[str]:
    return frozenset({"not"})


@rule("Joint: or? have? not stop", "có ở trên hình vuông hay không?", weight=0.5)
def question_particle(_or: Token | None, _have: Token | None, _not: Token, _stop: Token) -> frozenset[str]:
    return frozenset({"stop"})


@rule("Joint: ask stop", "nó ở trên hình vuông phải không?", weight=0.8)
def question_tag(_ask: Token, _stop: Token) -> frozenset[str]:
    return frozenset({"stop"})


@rule("Joint: both", "khối nào vừa có tam giác vừa có ngôi sao?", weight=1.5)
def both_and(_both: Token) -> frozenset[str]:
    return frozenset({"both"})


@rule("Joint: middle|inside|apart", "giữa hình tròn và hình vuông có quan hệ gì", weight=-1.3)
def out_of(word: Token) -> frozenset[str]:
    return frozenset({"among", *["from"] * (word.kind == "apart")})


@rule("Joint: inside|among pointer", "có bốn hình, trong đó hai hình là hình vuông", weight=-0.5)
def whereof(_among: Token, _those: Token) -> frozenset[str]:
    return frozenset({"among", "contrast"})


@rule("Joint: span middle|apart", "khoảng cách giữa hình tròn và hình vuông rất ngắn", weight=0.5)
def gap_between(_span: Token, _between: Token) -> frozenset[str]:
    return frozenset({"among", "gap"})


@rule("Joint: doubt comma", "và, nếu bạn muốn biết, nó ở gần hình tròn", weight=0.5)
def aside(_doubt: Token, _comma: Token) -> frozenset[str]:
    return frozenset({"comma"})


@rule("Joint: is which stop", "quan hệ giữa chúng là gì?", weight=1.0)
def is_what(_is: Token, _what: Token, _stop: Token) -> frozenset[str]:
    return frozenset({"stop"})


@rule("Joint: Asking middle|of|inside|compared|apart?", "mối quan hệ giữa", "ở đâu so với", weight=0.5)
def asks_relation(_asking: object, word: Token | None) -> frozenset[str]:
    return frozenset({"where", *["compared"] * (word is not None and word.kind == "compared")})


@rule("Asking: at|have|is|inside|Side? quantifier=plural? where|relation_word|position_word", "nằm ở đâu", "có quan hệ")
def asking(_verb: object, _plural: Token | None, word: Token) -> Token:
    return word


@rule("Asking: at|have|is Asking", "nằm ở vị trí nào")
def asking_verb(_verb: Token, word: Token) -> Token:
    return word


@rule("Asking: Asking is? which|Asking", "quan hệ gì", weight=0.3)
def asking_which(word: Token, _is: Token | None, _which: object) -> Token:
    return word


@rule("Verb: passive at|unknown? by", "góc trái bị chiếm bởi một hình tròn", weight=1.0)
def occupied_by(_passive: Token, _verb: Token | None, _by: Token) -> Place:
    return HAS


@rule("Joint: at=lies", "tôi đặt nó ở trên hình vuông", weight=-0.7)
def putting(_verb: Token) -> frozenset[str]:
    return frozenset({"put"})


@rule("Joint: not unknown", "không ai cô quạnh: một hình tròn ở gần một hình vuông", weight=-0.7)
def denied_aside(_not: Token, _word: Token) -> frozenset[str]:
    return frozenset({"aside"})


@rule("Joint: comma with", "khối B, với A ở bên phải, có một hình tròn", weight=0.6)
def absolute_with(_comma: Token, _with: Token) -> frozenset[str]:
    return frozenset({"comma", "contrast"})
