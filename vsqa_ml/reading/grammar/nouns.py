"""Heads of nouns, and what follows them: names, ordinals, and words that point back."""

from vsqa_ml.reading.grammar.rules import rule
from vsqa_ml.reading.grammar.traits import joined, trait_of
from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.meaning import ARRANGEMENTS, Noun

_THING, _BLOCK = Noun("thing"), Noun("block")


@rule("Nominal: thing|classifier", "một vật", "cái màu vàng")
def thing(word: Token) -> Noun | None:
    return _THING if word.kind == "thing" else None if word.value else _THING.marked("elliptical")


@rule("Nominal: thing? shape", "tam giác")
def shape(_thing: Token | None, word: Token) -> Noun:
    return Noun("thing", word.value)


@rule("Nominal: plain_noun", "hình tròn nhỏ màu đen", weight=0.3)
def plain_noun(word: Token) -> Noun:
    shape, colour, size = word.value.split("|")
    return Noun("thing", shape, colour, size)


@rule("Nominal: classifier Nominal", "cái hình vuông", weight=0.3)
def classified(classifier: Token, noun: Noun) -> Noun | None:
    return None if "elliptical" in noun.marks or (classifier.value and "everyday" not in noun.marks) else noun


@rule("Nominal: block shape|Trait", "một khối vuông màu đen", "một khối màu vàng", weight=0.2)
def solid(_block: Token, trait: Token | Noun) -> Noun | None:
    """A block with a shape or a colour is an object."""
    traits = trait_of(trait) if isinstance(trait, Token) else trait
    return None if traits.size else joined(_THING, traits)


@rule("Nominal: block", "tháp nào có bốn khối", weight=-1.5)
def brick(_block: Token) -> Noun:
    return _THING


@rule("Nominal: thing? object", "con mèo", "viên bi")
def everyday_object(thing: Token | None, word: Token) -> Noun:
    """ "hình nón" is a shape, and at home among shapes."""
    return Noun("thing", word.text).marked("everyday", *["shaped"] * bool(thing))


@rule("Nominal: object unknown|object", "một chai nước", "chậu cây", weight=0.3)
def compound_object(first: Token, second: Token) -> Noun:
    return Noun("thing", f"{first.text} {second.text}").marked("everyday")


@rule("Nominal: unknown", "ở trên xuyến", weight=-2.2)
def unknown_alone(word: Token) -> Noun:
    return Noun("thing", word.text).marked("guessed", "any thing")


@rule("Nominal: thing unknown", "một hình xuyến", weight=-1.1)
def unknown_shape(_thing: Token, word: Token) -> Noun:
    return Noun("thing", word.text).marked("guessed", "shaped")


@rule("Nominal: classifier unknown", "một quả xuyến", weight=-0.2)
def unknown_object(_classifier: Token, word: Token) -> Noun:
    return Noun("thing", word.text).marked("guessed")


@rule("Nominal: unknown Trait", "một khuếch màu đen", weight=-0.4, coins="thing")
def unknown_thing(_word: Token, trait: Noun) -> Noun | None:
    return joined(_THING, trait)


@rule("Nominal: thing? block", "khối này", "hình hộp")
def block(thing: Token | None, word: Token) -> Noun:
    return _BLOCK


@rule("Nominal: picture|arrangement|hole", "bức tranh", "tòa tháp")
def whole(word: Token) -> Noun:
    return Noun(word.value or word.kind)


@rule("Nominal: name", "A", weight=-0.2)
def name(word: Token) -> Noun:
    return Noun("block", name=word.value)


@rule("Nominal: Nominal named? name", "khối A", "một khối khác tên là B", weight=0.6)
def named(noun: Noun, _named: Token | None, word: Token) -> Noun | None:
    is_block = noun.is_block or noun.head in ARRANGEMENTS
    return (
        noun._replace(name=word.value)
        if is_block and not (noun.name or noun.asked or noun.anaphor or (noun.position and not _named))
        else None
    )


@rule("Nominal: block shape name", "khối vuông A", weight=0.8)
def shaped_block(_block: Token, _shape: Token, word: Token) -> Noun:
    return Noun("block", name=word.value)


@rule("Nominal: thing|classifier pointer?", "hình này có ba khối", weight=-1.5)
def this_picture(_thing: Token, _pointer: Token | None) -> Noun:
    return Noun("picture")


@rule("Nominal: block named? unknown=capital", "khối Alpha", weight=0.5)
def named_by_a_word(_block: Token, _named: Token | None, word: Token) -> Noun:
    return Noun("block", name=word.text.upper())


@rule("Nominal: unknown|picture|object|quantifier=plural name", "quỳnh A có một hình tròn", weight=-0.2, coins="block")
def unknown_block(_word: Token, word: Token) -> Noun:
    return Noun("block", name=word.value)


@rule("Ordinal: ordinal", "hình thứ hai")
def ordinal(word: Token) -> int:
    return int(word.value)


@rule("Ordinal: have|named? numero number", "hình vuông số 12", "hình vuông #1")
def numbered(_verb: Token | None, _numero: Token, number: Token) -> int:
    return int(number.value)


@rule("Ordinal: unknown|attribute|thing number", "hình vuông khuếch 2 chạm cạnh", weight=-0.9)
def numbered_somehow(_word: Token, number: Token) -> int:
    return int(number.value)


@rule("Nominal: Nominal have|named? Ordinal", "hình vuông số một", weight=0.3)
def ordered(noun: Noun, _verb: Token | None, position: int) -> Noun | None:
    return None if noun.ordinal or noun.name else noun._replace(ordinal=position)


@rule("Nominal: Ordinal", "thứ hai ở bên trái hình tròn", weight=-1.4)
def bare_ordinal(position: int) -> Noun:
    return Noun("thing", ordinal=position).marked("elliptical")


@rule("Nominal: Nominal number", "khối 2 có một hình tròn", weight=-1.3)
def ordered_by_number(noun: Noun, number: Token) -> Noun | None:
    return (
        None if noun.ordinal or noun.name or noun.position or noun.asked else noun._replace(ordinal=int(number.value))
    )


@rule("Nominal: Nominal other", "một hình tròn khác", "cái còn lại", weight=0.2)
def other(noun: Noun, word: Token) -> Noun | None:
    return None if noun.other else noun._replace(other=word.value)


@rule("Noun: Noun extra", "một hình tròn nữa", weight=0.2)
def one_more(noun: Noun, _more: Token) -> Noun | None:
    return noun._replace(other=noun.other or "extra") if noun.number else None


@rule("Nominal: block next|distance=near", "khối kế tiếp có một hình tròn", weight=-0.8)
def next_block(_block: Token, _next: Token) -> Noun:
    return Noun("block", other="rest")


@rule("Nominal: Nominal other=twin of Noun", "hình song sinh của nó", weight=0.3)
def twin(noun: Noun, _twin: Token, _of: Token, sibling: Noun) -> Noun:
    return noun.with_traits_of(sibling)._replace(other="twin")


@rule("Nominal: Nominal pointer", "hình này", weight=0.2)
def pointed(noun: Noun, _pointer: Token) -> Noun | None:
    return None if noun.anaphor else noun._replace(anaphor="pointer")


@rule("Nominal: Nominal turn", "cái trước", "hình sau", weight=0.2)
def former_or_latter(noun: Noun, turn: Token) -> Noun | None:
    return None if noun.anaphor or noun.name else noun._replace(anaphor=turn.value)


@rule("Nominal: Nominal which|some", "khối nào", "thứ gì đó", weight=0.3)
def asked(noun: Noun, word: Token) -> Noun | None:
    if noun.asked or word.value == "many":
        return None
    return noun._replace(asked=True) if word.kind == "which" else noun._replace(number=1)


@rule("Nominal: which|some", "có gì màu đen", weight=-0.4)
def what(word: Token) -> Noun:
    return Noun("thing", asked=word.kind == "which", number=word.kind == "some").marked(word.value or "what")


@rule("Noun: pronoun", "nó", "chúng")
def pronoun(word: Token) -> Noun:
    return Noun(anaphor="pronoun", quantifier="plural" * (word.value == "many"))


@rule("Noun: pointer", "đó là một hình tròn", weight=-0.3)
def that_one(_pointer: Token) -> Noun:
    return Noun(anaphor="pointer")


@rule("Noun: number=1 thing|classifier same=identical", "một hình giống hệt ở phía dưới nó", weight=0.5)
def look_alike(_one: Token, _thing: Token, _same: Token) -> Noun:
    return Noun("thing", number=1, other="twin")
