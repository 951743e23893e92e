"""One story's voice, and the noun phrases that it makes."""

from collections.abc import Sequence

from vsqa_ml.generation.dice import Dice
from vsqa_ml.generation.vocabulary import COMMON, EVERYDAY, NUMBERS, ORDINALS, REGISTER_WEIGHTS, REGISTERS
from vsqa_ml.generation.world import Block, Scene, Traits

_SYNONYMS = {
    register: {meaning: words.split("|") for meaning, words in {**COMMON, **own}.items()}
    for register, own in REGISTERS.items()
}


def listed(parts: Sequence[str]) -> str:
    """A, B và C"""
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} và {parts[-1]}"


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


class Style:
    def __init__(self, dice: Dice, scene: Scene, loose: bool = False) -> None:
        self.dice, self.loose = dice, loose
        self.register = dice.weighted(REGISTER_WEIGHTS)
        terse = self.register == "terse"
        self.run_on = dice.one_of(0.1, 0.3, 0.6)
        self.shortening = dice.one_of(0.2, 0.6, 0.9)
        self._synonyms = _SYNONYMS[self.register]
        self.everyday = scene.things[0].traits.shape in EVERYDAY
        if self.everyday:
            self._synonyms = {**self._synonyms, "thing": ["vật", "đồ vật", "món đồ"], "one": ["cái", "vật"]}
        self._habits: dict[str, str] = {}
        self._colour_first = dice.one_of(0.0, 0.2, 0.9)
        self._bare_colours = 0.9 if terse else dice.one_of(0.0, 0.0, 0.4)
        self._digits = dice.chance(0.5 if terse else 0.05)
        self._lower_case = dice.chance(0.06)
        self._bare_letters = 0.0 if self._lower_case else dice.one_of(0.0, 0.0, 0.3, 0.8)
        if any(thing.traits.colour == "green" for thing in scene.things):
            self._habits["blue"] = self.habit("blue beside green")

    def loosely(self, probability: float) -> bool:
        """A chance that only loose stories take. Others roll no dice, so that their seeds keep their text."""
        return self.loose and self.dice.chance(probability)

    def habit(self, meaning: str) -> str:
        """The word that this story always uses: a change of word would suggest a change of meaning."""
        if meaning not in self._habits:
            self._habits[meaning] = self.dice.pick(self._synonyms[meaning])
        return self._habits[meaning]

    def word(self, meaning: str) -> str:
        """Mostly the story's habit, sometimes a synonym."""
        return self.habit(meaning) if self.dice.chance(0.7) else self.dice.pick(self._synonyms[meaning])

    def number(self, count: int) -> str:
        return str(count) if self._digits else NUMBERS[count]

    def ordinal(self, place: int) -> str:
        return self.dice.one_of(ORDINALS[0], "đầu tiên") if place == 0 else ORDINALS[place]

    def letter(self, block: Block) -> str:
        return block.name.lower() if self._lower_case else block.name

    def block(self, block: Block) -> str:
        """khối A"""
        letter = self.letter(block)
        return letter if self.dice.chance(self._bare_letters) else f"{self.habit('block')} {letter}"

    def noun(self, traits: Traits, head: str | None = None) -> str:
        """hình tròn nhỏ màu đen; tam giác vàng cỡ vừa; vật thể lớn"""
        words = [head or (self.habit(traits.shape) if traits.shape else self.word("thing"))]
        size = self.word(traits.size) if traits.size else None
        if traits.colour and traits.shape and self.dice.chance(self._bare_colours):
            words.append(self.habit(traits.colour))
        elif traits.colour:
            if size and "kích thước" not in size and not self.dice.chance(self._colour_first):
                return f"{words[0]} {size} {self.colour(traits.colour)}"
            words.append(self.colour(traits.colour))
        if size:
            # Last in a noun phrase, a bare "vừa" would read as "just now" with the verb that follows.
            words.append("cỡ vừa" if size == "vừa" else size)
        return " ".join(words)

    def some(self, traits: Traits, count: int = 1) -> str:
        """hai hình vuông màu vàng"""
        return f"{self.number(count)} {self.noun(traits)}"

    def colour(self, colour: str) -> str:
        return f"màu {self.habit(colour)}"

    def bare_size(self, size: str) -> str:
        """The size word without "cỡ" or "kích thước"."""
        word = self.habit(size).removeprefix("có ").removeprefix("kích thước ").removeprefix("cỡ ")
        return "trung bình" if word == "trung" else word

    def being(self, traits: Traits) -> str:
        """Traits as a predicate: có màu đen và kích thước nhỏ; là hình tròn lớn"""
        if traits.shape:
            return f"là {self.noun(traits)}"
        parts = [self.colour(traits.colour)] if traits.colour else []
        if traits.size:
            parts.append(f"{self.dice.one_of('cỡ', 'kích thước')} {self.bare_size(traits.size)}")
        return f"có {listed(self.dice.shuffled(parts))}"
