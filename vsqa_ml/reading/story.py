"""A story becomes scenes, best first: its sentences are parsed, and a beam chooses what each noun refers to."""

from collections.abc import Container, Iterator
from functools import cached_property, lru_cache
from itertools import count
from string import ascii_uppercase

from vsqa_ml.reading.lexicon import Lexicon, lexicon_with
from vsqa_ml.reading.reference.beam import NARROW, WIDE, Width, search
from vsqa_ml.reading.reference.discourse import Discourse, Referent, Step, compare
from vsqa_ml.reading.reference.layouts import spell_out
from vsqa_ml.reading.scene import GUESSED, Entity, Fact, Scene
from vsqa_ml.reading.sentence import Sentence, sentence_of
from vsqa_ml.reading.weights import WEIGHTS, strain_of
from vsqa_ml.reading.words.coinage import block_word, container_words, piece_words
from vsqa_ml.reading.words.lattice import syllables_of
from vsqa_ml.text.normalise import has_accents, sentences

_LONGEST = 150  # syllables parsed at once
_COSTLY = -1.5  # a feature that weighs less than this strains a reading
_STRAINED = 3.0  # as does a parse whose unlikely choices cost more than this
# Features that only a misreading or a careless text has.
_FLAWS = frozenset({
    "contradiction", "wrong trait", "equated with a wrong trait", "outside its named block", "out of order",
    "described noun means nothing", "pronoun means nothing", "block inside a block", "edge of another block",
    "traits do not add up", "object without traits", "object without a shape", "empty block",
    "block without a name", "wrong position as a restriction",
})  # fmt: skip
_GUESSES = frozenset({"wrong trait", "definite is 1 less recent", "definite new", "elsewhere"})


@lru_cache(maxsize=400)
def readings_of(text: str, lines: tuple[str, ...]) -> "Readings":
    """Training and cross-validation come back to the same stories."""
    return Readings(text, lines)


class Readings:
    """A cleaned story as scenes: `[0]` is the best reading and `[1]` the runner-up, or the same if there is none."""

    def __init__(self, text: str, lines: tuple[str, ...] = (), width: Width | None = None) -> None:
        self.texts, self.accented, self.effort = sentences(text), has_accents(text), width.effort if width else 1
        self.lexicon: Lexicon = lexicon_with(lines)
        self.sentences = self._parsed()
        if coined := self._coined_lines():
            self.lexicon = lexicon_with((*coined, *lines))  # one sense for a word throughout a story and its questions
            self.sentences = self._parsed()
        self._search(width or NARROW)
        if not width and (strained := self._strained()):  # most stories need no wide search
            self.sentences = self._parsed(strained)
            self._search(WIDE)
        unknown = {word for _, sentence in self.sentences for word in sentence.unknown_words}
        shapes = {each.shape for each in self.states[0].entities if each.is_everyday}
        if things := sorted(f"object: {shape}" for shape in shapes if shape and unknown >= {*shape.split()}):
            self.lexicon = lexicon_with((*things, *coined, *lines))  # so that its questions know them as nouns

    def _strained(self) -> set[int]:
        """The pieces whose reading has unlikely choices. Where the whole is incoherent, any of them may be at fault."""
        steps = steps_of(self.states[0])
        parses = ((s.sentence, self.sentences[s.sentence][1].analyses[s.rank]) for s in steps if s.rank >= 0)
        costly = [step for step in steps if any(WEIGHTS[feature] < _COSTLY for feature in step.features)]
        if any("empty block" in step.features for step in costly):
            return set(range(len(self.sentences)))
        return {step.sentence for step in costly} | {at for at, parse in parses if parse.strain > _STRAINED}

    def _search(self, width: Width) -> None:
        self.margin = width.outer_margin
        states = map(_finished, search([sentence for _, sentence in self.sentences], width))
        self.states = sorted(states, key=lambda state: -state.score)

    def _coined_lines(self) -> list[str]:
        lines = {line for _, sentence in self.sentences for line in sentence.coined_lines}
        has_block_word = any(token.kind == "block" for _, sentence in self.sentences for token in sentence.tokens)
        if not has_block_word and (
            word := block_word([tuple(syllables_of(text)) for text in self.texts], self.lexicon)
        ):
            lines = {line for line in lines if not line.startswith("block")} | {f"block: {word}"}
        tokens = [token for _, sentence in self.sentences for token in sentence.likeliest_tokens]
        names = {token for _, sentence in self.sentences for token in sentence.tokens if token.kind == "name"}
        lines |= {f"name {name.value}: {name.text}" for name in names if (name.text,) in self.lexicon.senses}
        lines |= {f"object: {word}" for word in container_words(tokens)}
        return sorted(lines | {f"thing: {word}" for word in piece_words(tokens)})

    def _parsed(self, strained: Container[int] = ()) -> list[tuple[int, Sentence]]:
        """Each piece of the text with the number of its sentence. The strained ones get more parses."""
        clauses = [(at, syllables_of(part)) for at, text in enumerate(self.texts) for part in text.split(";")]
        pieces = [
            (at, tuple(words[start : start + _LONGEST]))
            for at, words in clauses
            for start in range(0, len(words), _LONGEST)
        ]
        return [
            (at, sentence_of(words, self.lexicon, "story", _is_accented(words, self.accented), effort))
            for piece, (at, words) in enumerate(pieces)
            for effort in [WIDE.effort if piece in strained else self.effort]
        ]

    def __getitem__(self, index: int) -> Scene:
        return (self._best, self._runner_up)[index] if index else self._best

    @cached_property
    def _rival(self) -> Discourse | None:
        best = _content(self.states[0]) if len(self.states) > 1 else None
        return next((state for state in self.states[1:] if _content(state) != best), None)

    @cached_property
    def _best(self) -> Scene:
        lead = self.states[0].score - self._rival.score if self._rival else self.margin
        return self.scene_of(self.states[0], min(lead, self.margin))

    @cached_property
    def _runner_up(self) -> Scene:
        return self.scene_of(self._rival, 0.0) if self._rival else self._best

    def features_of(self, state: Discourse, since: Step | None = None) -> Iterator[str]:
        for step in steps_of(state, since):
            yield from (
                self.sentences[step.sentence][1].analyses[step.rank].features if step.rank >= 0 else step.features
            )

    def scene_of(self, state: Discourse, margin: float = 0.0) -> Scene:
        numbers, steps = [number for number, _ in self.sentences] or [0], steps_of(state)
        entities = tuple(
            Entity(index, e.is_block, numbers[e.sentence], e.name, e.shape, e.colour, e.size, e.block, e.ordinal)
            for index, e in enumerate(state.entities)
        )
        facts, resting = (
            tuple([Fact(*fact[:3], numbers[fact.sentence], *fact[4:]) for fact in dict.fromkeys(stated)])
            for stated in (state.facts, state.resting)
        )
        parses = [(numbers[s.sentence], self.sentences[s.sentence][1].analyses[s.rank]) for s in steps if s.rank >= 0]
        choices = [(feature, numbers[step.sentence]) for step in steps for feature in step.features]
        used = {numbers[step.sentence] for step in steps if step.entities} | {fact.sentence for fact in facts}
        unread = {at for at, each in self.sentences if each.is_foreign or (at not in used and each.unknown_words)}
        return Scene(
            tuple(self.texts),
            entities,
            facts,
            unread=tuple(sorted(unread | {at for at, parse in parses if parse.skipped and at not in used})),
            unknown_words=tuple((word, at) for at, sentence in self.sentences for word in sentence.unknown_words),
            guesses=sum(feature in _GUESSES for feature, _ in choices),
            resting=resting,
            margin=margin,
            skipped=tuple(at for at, parse in parses for _ in range(parse.skipped)),
            flaws=tuple(pair for pair in choices if pair[0] in _FLAWS),
            strain=strain_of(feature for feature, _ in choices) + sum(parse.strain for _, parse in parses),
        )


def _is_accented(syllables: tuple[str, ...], story_is_accented: bool) -> bool:
    """Many a short phrase has no diacritics however it is typed."""
    return story_is_accented and (len(syllables) < 6 or has_accents("".join(syllables)))


def steps_of(state: Discourse, since: Step | None = None) -> list[Step]:
    steps, step = [], state.step
    while step and step is not since:
        steps.append(step)
        step = step.before
    return steps[::-1]


def _content(state: Discourse) -> tuple[object, ...]:
    return [entity[:6] for entity in state.entities], {fact._replace(sentence=0) for fact in state.facts}


def _finished(last: Discourse) -> Discourse:
    """Give every object a block and every block a letter, spell out the layouts, and judge the whole."""
    state = last.copy()
    state.before = last
    if any(not entity.is_block and entity.block < 0 for entity in state.entities):
        home = next((at for at, entity in enumerate(state.entities) if entity.is_block), None)
        _rehouse(state, state.add(Referent(True), 1)[0] if home is None else home)
    for block, noun in state.defaults:
        fitting = [index for index in state.peers(block) if not compare(state.entities[index], noun)[1]]
        for index in () if block < 0 else fitting or state.add(Referent(False, block=block), 2 * noun.has_traits):
            state.describe(index, noun)
    shapes = {entity.shape for entity in state.entities if entity.shape}
    for index, entity in enumerate(state.entities if len(shapes) == 1 else ()):
        if not entity.is_block and not entity.shape:  # a story of squares alone says "hình" for a square
            state.change(index, shape=min(shapes))
    state.note(tuple(_incoherence(state)))
    unnamed = [
        at for at, entity in enumerate(state.entities) if entity.is_block and not entity.name and state.peers(at)
    ]
    for ghost, block in zip(unnamed, [at for at in state.empty_blocks() if state.entities[at].name], strict=False):
        _rehouse(state, block, ghost)  # a named block stays empty only because its description was taken for another
    taken = {entity.name for entity in state.entities}
    letters = (letter + str(lap or "") for lap in count() for letter in ascii_uppercase)
    for index, entity in enumerate(state.entities):
        if entity.is_block and not entity.name:
            state.change(index, name=next(letter for letter in letters if letter not in taken))
    spell_out(state)
    state.facts = tuple(f if f.anchor >= 0 else f._replace(anchor=state.home_of(f.subject)) for f in state.facts)
    return state


def _rehouse(state: Discourse, home: int, former: int = -1) -> None:
    homeless = {index for index in state.peers(former) if not state.entities[index].is_block}
    for index in homeless:
        state.change(index, block=home)
    state.defaults = tuple((home if block < 0 else block, noun) for block, noun in state.defaults)
    state.arrangements = tuple(a._replace(block=home) if homeless & set(a.members) else a for a in state.arrangements)


def _incoherence(state: Discourse) -> Iterator[str]:
    yield from ["empty block"] * len({*state.empty_blocks()} - state.may_be_empty)
    is_named = any(entity.name for entity in state.entities)
    objects = [entity for entity in state.entities if not entity.is_block]
    usual = [2 * sum(str(entity[at])[:1] not in ("", GUESSED) for entity in objects) > len(objects) for at in (2, 3)]
    for entity in state.entities:
        if entity.is_block:
            yield from ["block without a name"] * (is_named and not entity.name)
        elif not entity.shape and state.has_shapes:
            yield "object without a shape" if any(entity[1:4]) else "object without traits"
        else:
            yield from ("lacks a usual trait" for at, is_usual in enumerate(usual, 2) if is_usual and not entity[at])
