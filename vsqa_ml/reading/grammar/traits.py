"""Shapes, colours and sizes, in a noun or said of one."""

from vsqa_ml.reading.grammar.rules import rule
from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.meaning import EVERYDAY, Noun
from vsqa_ml.reading.scene import GUESSED, TRAITS


def trait_of(token: Token) -> Noun:
    return Noun().having(**{token.kind: token.value})


def joined(noun: Noun, traits: Noun) -> Noun | None:
    """One thing with the traits of both."""
    return None if noun.clashes_with(traits) or noun.variants else noun.with_traits_of(traits)


def varied(noun: Noun, joint: Token, traits: Noun) -> Noun | None:
    """Several things, which differ in the traits that both give."""
    differing = [trait for trait in TRAITS if getattr(traits, trait)]
    model = noun.variants[-1] if noun.variants else noun
    if traits.variants or not all(getattr(model, trait) for trait in differing):
        return None
    earlier = noun.variants or (Noun().having(**{trait: getattr(noun, trait) for trait in differing}),)
    noun = noun.having(variants=(*earlier, traits), **dict.fromkeys(differing, ""))
    return noun.marked("either") if joint.kind == "or" else noun


@rule("Trait: colour|size", "tam giác đen")
def bare_trait(value: Token) -> Noun:
    return trait_of(value)


@rule("Trait: attribute is? colour|size|shape", "tam giác màu đen", "tam giác cỡ vừa", weight=0.5)
def announced_trait(attribute: Token, _is: Token | None, value: Token) -> Noun | None:
    return trait_of(value) if attribute.value == value.kind else None


@rule("Trait: same attribute colour|size", "ba hình tròn cùng cỡ vừa", weight=1.2)
def shared_trait(_same: Token, attribute: Token, value: Token) -> Noun | None:
    return announced_trait(attribute, None, value)


@rule("Trait: attribute=shape thing shape", "nó có dạng hình tròn", weight=0.5)
def announced_shape(_attribute: Token, _thing: Token, shape: Token) -> Noun:
    return trait_of(shape)


@rule("Trait: attribute unknown", "hình tròn màu be", weight=-0.3)
def unknown_trait(attribute: Token, word: Token) -> Noun:
    return Noun().having(**{attribute.value: word.text})


@rule("Traits: Trait", "nó thì đen")
def one_trait(trait: Noun) -> Noun:
    return trait


@rule("Traits: Traits comma? and? have|is? Trait", "nó thì lớn và có màu đen", weight=-0.1)
def more_traits(traits: Noun, _comma: Token | None, _and: Token | None, _verb: Token | None, more: Noun) -> Noun | None:
    return joined(traits, more)


@rule("Traits: Traits comma? and|or|comma|next Traits", "chúng thì đen, vàng và xanh", weight=-0.2)
def listed_traits(traits: Noun, _comma: Token | None, joint: Token, more: Noun) -> Noun | None:
    return None if "asserted" in more.marks else varied(traits, joint, more)


@rule("Said: Traits", "nó thì đen")
def said_traits(traits: Noun) -> Noun:
    return traits


@rule("Said: have|is|with Said", "nó có màu đen", weight=0.3)
def asserted_traits(verb: Token, traits: Noun) -> Noun:
    return traits if verb.kind == "with" else traits.marked("asserted")


@rule("Said: not|only Said", "nó không có màu đỏ", "các vật chỉ có màu đen", weight=0.3)
def limited_traits(limit: Token, traits: Noun) -> Noun:
    return traits.marked("denied" if limit.kind == "not" else "each")


@rule("Said: with|have? number attribute Traits", "ba hình tròn với ba cỡ lớn, vừa, nhỏ", weight=0.5)
def counted_values(_verb: Token | None, _number: Token, _attribute: Token, traits: Noun) -> Noun | None:
    return traits if traits.variants else None


@rule("Nominal: Traits", "vàng ở trên đen", weight=-1.0)
def known_by_traits(traits: Noun) -> Noun | None:
    return None if traits.variants else traits._replace(head="thing").marked("elliptical", "headless")


@rule("Nominal: arrangement thing? shape", "một tháp hình vuông", weight=0.5)
def line_of_shapes(line: Token, _thing: Token | None, shape: Token) -> Noun:
    return Noun(line.value, shape.value)


@rule("Nominal: Nominal Trait", "tam giác nhỏ màu đen")
def described(noun: Noun, trait: Noun) -> Noun | None:
    if noun.is_block and trait.colour:
        return None
    return (
        None
        if noun.name or noun.anaphor or noun.head == "picture" or (noun.is_question and noun.has_traits | noun.is_block)
        else joined(noun, trait)
    )


@rule("Nominal: Nominal and Trait", "một hình tròn lớn và màu đen", weight=-0.3)
def described_further(noun: Noun, _and: Token, trait: Noun) -> Noun | None:
    return joined(noun, trait) if noun.colour or noun.size else None


@rule("Nominal: Nominal shape", "một hình màu đen to tròn", weight=-0.4)
def shaped_late(noun: Noun, shape: Token) -> Noun | None:
    return (
        joined(noun, trait_of(shape))
        if noun.head == "thing" and noun.has_traits and not (noun.position or noun.asked)
        else None
    )


@rule("Nominal: Nominal and|or|comma Traits", "hai hình tam giác xanh lớn và vừa", weight=-0.3)
def described_severally(noun: Noun, joint: Token, traits: Noun) -> Noun | None:
    return varied(noun, joint, traits)


@rule("Nominal: Nominal unknown", "một hình tròn khuếch màu đen", weight=-0.9)
def unknown_size(noun: Noun, word: Token) -> Noun | None:
    """Colours are announced, so a bare word among the traits is likeliest a size."""
    is_open = noun.head == "thing" and not (noun.size or noun.anaphor or noun.asked)
    return (
        noun._replace(size=GUESSED + word.text) if is_open and noun.shape and noun.marks.isdisjoint(EVERYDAY) else None
    )


@rule("Nominal: Nominal attribute=size? size than|most", "hình tròn lớn nhất", "cái nhỏ hơn chạm cạnh trái", weight=0.2)
def of_a_degree(noun: Noun, _attribute: Token | None, size: Token, degree: Token) -> Noun | None:
    is_closed = noun.degree or noun.name or noun.head == "picture"
    return None if is_closed or degree.value else noun._replace(degree=size.value)


@rule("Nominal: Nominal have attribute size|colour", "vật màu vàng có kích thước vừa trong B", weight=-0.6)
def having_a_trait(noun: Noun, _have: Token, _attribute: Token, value: Token) -> Noun | None:
    is_closed = any((noun.ordinal, noun.asked, noun.is_block, noun.other, "elliptical" in noun.marks))
    return None if is_closed else described(noun, trait_of(value))
