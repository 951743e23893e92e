"""How many: numbers, quantifiers, and parts of a group."""

from vsqa_ml.reading.grammar.rules import rule
from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.meaning import Noun

_BOUNDS = "quantifier=exactly|quantifier=at_least|quantifier=at_most"


@rule("Noun: Nominal", "hình tròn")
def bare_noun(noun: Noun) -> Noun:
    return noun


@rule("Noun: number Nominal", "ba hình tròn", weight=0.5)
def counted(number: Token, noun: Noun) -> Noun | None:
    is_placed = number.value == "1" and noun.position and noun.position.form in ("relation", "middle")
    return None if is_placed or "what" in noun.marks else noun._replace(number=int(number.value))


@rule("Noun: number Traits", "một to một nhỏ", weight=-0.2)
def counted_traits(number: Token, traits: Noun) -> Noun | None:
    return None if traits.variants else traits._replace(head="thing", number=int(number.value)).marked("elliptical")


@rule("Noun: number other|pointer?", "một là hình tròn", "cả hai", weight=-0.6)
def bare_number(number: Token, word: Token | None) -> Noun:
    noun = Noun(number=int(number.value)).marked("elliptical")
    if word is None:
        return noun
    return noun._replace(other=word.value) if word.kind == "other" else noun._replace(anaphor="pointer")


@rule("Noun: quantifier=all|quantifier=whole", "tất cả đều màu đen", weight=-0.8)
def everything(_all: Token) -> Noun:
    return Noun(quantifier="all")


@rule("Noun: half other|Nominal?", "một nửa màu đen", "nửa còn lại màu vàng", weight=-0.1)
def half(_half: Token, whole: Token | Noun | None) -> Noun:
    if isinstance(whole, Token):
        return Noun(quantifier="plural", other="rest")
    return (whole or Noun())._replace(quantifier="half", part=True)


@rule("Noun: quantifier Noun", "tất cả các hình tròn", "ít nhất hai vật", weight=0.4)
def quantified(quantifier: Token, noun: Noun) -> Noun | None:
    if (quantifier.value in ("more", "fewer") and not noun.number) or (noun.head, quantifier.value) == (
        "picture",
        "plural",
    ):
        return None
    is_idle = quantifier.value in ("plural", "whole") and (noun.name or noun.quantifier)
    noun = noun.marked("together") if noun.quantifier == "plural" else noun  # "tất cả các", as against "mỗi"
    if quantifier.value == "total":
        return noun._replace(quantifier="exactly").marked("total")
    return noun if is_idle else noun._replace(quantifier=quantifier.value)


@rule("Noun: apart Noun", "có từ ba vật trở lên")
def from_so_many(_from: Token, noun: Noun) -> Noun | None:
    return noun if noun.quantifier == "at_least" else None


@rule("Noun: than Noun", "có hơn hai vật", weight=-0.3)
def more_than(_than: Token, noun: Noun) -> Noun | None:
    return noun._replace(quantifier="more") if noun.number else None


@rule(f"Noun: Noun {_BOUNDS}|quantifier=any", "ba vật trở lên", "một hình tròn duy nhất", weight=-0.1)
def bounded(noun: Noun, bound: Token) -> Noun:
    return noun._replace(quantifier=bound.value) if noun.number or bound.value == "any" else noun


@rule("Noun: quantifier=many|quantifier=few Nominal most", "khối nào có nhiều hình nhất", weight=0.5)
def most_numerous(amount: Token, noun: Noun, _most: Token) -> Noun:
    return noun._replace(degree=amount.value)


@rule(
    "Noun: quantifier=many|quantifier=few Nominal than compared? Nominal?", "có nhiều hình vuông hơn khối A", weight=1.0
)
def more_numerous(amount: Token, noun: Noun, _than: Token, _to: Token | None, standard: Noun | None) -> Noun:
    return noun._replace(degree=amount.value, standard=standard)


@rule(
    "Noun: numero Nominal have|is? quantifier=more|quantifier=fewer|same numero Nominal",
    "số hình tròn nhiều hơn số hình vuông",
    weight=2.0,
)
def numbers_compared(_number: Token, noun: Noun, _verb: object, sign: Token, _other: Token, standard: Noun) -> Noun:
    return noun._replace(degree={"more": "many", "fewer": "few"}.get(sign.value, "equal"), standard=standard)


@rule("Noun: only|extra Noun", "chỉ hình tròn", "thêm một hình vuông", weight=0.1)
def only_or_further(word: Token, noun: Noun) -> Noun:
    return noun.marked("only") if word.kind == "only" else noun._replace(other=noun.other or "extra")


@rule("Noun: not Noun", "không hình nào chạm cạnh", weight=0.2)
def none(_not: Token, noun: Noun) -> Noun | None:
    return noun._replace(quantifier="no") if noun.asked or noun.number == 1 else None


@rule("Noun: Noun among|inside Noun", "một trong các hình tròn", "hai trong số đó", weight=0.4)
def part_of(part: Noun, joint: Token, group: Noun) -> Noun | None:
    """ "hình tròn trong các khối" is a place, not a part."""
    is_group = joint.kind == "among" or group.is_plural or group.head == "hole"
    if not is_group or group.name or (part.head == "thing" and group.head not in ("thing", "hole", "")):
        return None
    return part.with_traits_of(group)._replace(head=part.head or group.head, part=True, asked=part.asked or group.asked)


@rule("Noun: Noun inside pointer", "ba vật trong đó chạm cạnh", weight=-0.2)
def part_of_those(part: Noun, _inside: Token, _those: Token) -> Noun | None:
    return part._replace(part=True) if part.number and not part.has_traits else None
