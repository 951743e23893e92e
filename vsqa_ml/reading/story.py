"""A story becomes a Scene: each sentence goes through tokens, phrases, clauses and reference, into facts."""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations, count, product
from string import ascii_uppercase

from vsqa_ml.reading.clauses import Clauses, Link, link_phrases
from vsqa_ml.reading.lexicon import Lexicon
from vsqa_ml.reading.mentions import SentenceMentions
from vsqa_ml.reading.nouns import Noun
from vsqa_ml.reading.phrases import phrases_of
from vsqa_ml.reading.places import Place
from vsqa_ml.reading.positions import Layout, Stance, at_position, extreme_facts, layout_facts, sequence_facts
from vsqa_ml.reading.reference import Referents
from vsqa_ml.reading.scene import OPPOSITE, RELATIONS, Doubts, Entity, Fact, Scene
from vsqa_ml.reading.tokens import tokenise
from vsqa_ml.text.normalise import sentences

_PICTURE = -2  # the key of the blocks' own layout


def read_story(text: str, lexicon: Lexicon) -> tuple[Scene, Scene]:
    """The likelier reading of a cleaned story, and the other one: the same object where they do not differ."""
    doubts = Doubts()
    first = _StoryReader(lexicon, doubts).read(text)
    if not doubts.met:
        return first, first
    second = _StoryReader(lexicon, Doubts(second=True)).read(text)
    return first, first if (second.facts, len(second.entities)) == (first.facts, len(first.entities)) else second


@lru_cache(maxsize=20_000)
def _parse(sentence: str, lexicon: Lexicon, second: bool) -> tuple[Clauses, tuple[str, ...], bool]:
    tokens, unknown = tokenise(sentence, lexicon)
    doubts = Doubts(second)
    return link_phrases(phrases_of(tokens), doubts), unknown, doubts.met


def _level(place: Place) -> int:
    """Counted from the bottom, or if negative, from the top."""
    return int(place.relations[0]) * (-1 if place.relations[1] == "below" else 1)


class _StoryReader:
    def __init__(self, lexicon: Lexicon, doubts: Doubts) -> None:
        self.lexicon, self.doubts = lexicon, doubts
        self.referents = Referents(doubts)
        self.facts: list[Fact] = []
        self.layouts: dict[int, Layout] = defaultdict(Layout)
        self.resting: list[Fact] = []
        self.focus = -1
        self.sentence = 0

    def read(self, text: str) -> Scene:
        written = sentences(text)
        unread, unknown_words = [], []
        for self.sentence, sentence in enumerate(written):
            self.referents.sentence = self.sentence
            clauses, unknown, doubted = _parse(sentence, self.lexicon, self.doubts.second)
            self.doubts.met |= doubted
            unknown_words += [(word, self.sentence) for word in unknown]
            if not self._read_sentence(clauses):
                unread.append(self.sentence)
        self._finish()
        entities, facts = tuple(self.referents.entities), tuple(dict.fromkeys(self.facts))
        doubtful = self.referents.guesses, tuple(self.resting)
        return Scene(tuple(written), entities, facts, tuple(unread), tuple(unknown_words), *doubtful)

    def _read_sentence(self, clauses: Clauses) -> bool:
        self.previous = self.referents.topics[-1] if self.referents.topics else []
        mentions = SentenceMentions(clauses, self.referents, self.focus, self._known)
        self.found, self.clauses = mentions.resolve(), clauses
        self.focus = mentions.focus
        for entity in self.referents.entities:  # objects that were listed before any block was named
            entity.block = self.focus if entity.block < 0 and not entity.is_block else entity.block
        self.restrictive: set[Link] = set()
        for noun, block in mentions.arranged:
            self._arrange(noun.arrangement, self.found[noun.at] or self._listed_after(noun.at), block)
        for link in clauses.links:
            self._state(link)
        denies = any(link.place.negated for link in clauses.links)
        promises = bool(mentions.arranged or self.referents.promises)
        return any(self.found.values()) or denies or promises or bool(clauses.links and self.previous)

    def _of(self, nouns: list[Noun]) -> list[Entity]:
        return list(dict.fromkeys(entity for noun in nouns for entity in self.found[noun.at]))

    def _layout(self, entity: Entity) -> Layout:
        return self.layouts[_PICTURE if entity.is_block else entity.block]

    def _known(self, link: Link, anchors: list[Entity]) -> list[Entity]:
        """The entities that earlier sentences already put in this place."""
        place, entities = link.place, self.referents.entities
        if place.form == "level":
            return [entity for entity in entities if entity.level == _level(place)]
        if place.form == "ends":
            rows = [layout.members for layout in self.layouts.values()]
            return [end for row in rows for way in OPPOSITE for end in at_position(row, way, self._facts_so_far())]
        if place.form == "edge" and not anchors:
            wanted = f"edge {place.relations[0]}" if place.relations else "edge"
            return [entities[fact.subject] for fact in self.facts if fact.relation.startswith(wanted)]
        if not anchors:
            direction = place.relations[-1] if place.relations else ""
            stances = [stance for layout in self.layouts.values() for stance in layout.stances]
            stated = [stance.entity for stance in stances if stance.direction == direction]
            layouts = [*(layout.members for layout in self.layouts.values()), [e for e in entities if e.is_block]]
            layouts += [group.members for group in self.referents.groups]
            facts = self._facts_so_far()
            return stated + [entity for members in layouts for entity in at_position(members, direction, facts)]
        indices, relation = {anchor.index for anchor in anchors}, place.relations[-1] if place.relations else ""
        converse = OPPOSITE.get(relation, relation)
        forward = [fact.subject for fact in self.facts if fact.relation == relation and fact.anchor in indices]
        backward = [fact.anchor for fact in self.facts if fact.relation == converse and fact.subject in indices]
        return [entities[index] for index in forward + backward]

    def _facts_so_far(self) -> list[Fact]:
        return self.facts + [fact for layout in self.layouts.values() for fact in extreme_facts(layout)]

    def _state(self, link: Link) -> None:
        subjects = self._of(link.subjects) if link.subjects else self.previous
        anchors = self._of([noun for noun in link.anchors if not noun.arrangement])
        form = link.place.form
        if link.outer in self.restrictive and link.outer and not set(subjects) & set(self._known(link, anchors)):
            subjects = self._of(link.outer.subjects)  # "Hình tròn ở trên X chạm Y": the first place told which
        if form in ("has", "is") or (form not in ("order", "arrangement") and not subjects):
            return
        if any(inner.outer is link for inner in self.clauses.links) and set(subjects) & set(self._known(link, anchors)):
            self.restrictive.add(link)
        if self._places_an_end(link):
            return
        if form == "order":
            self._order(link, subjects)
        elif form == "arrangement":
            members = subjects if link.subjects else self._listed_after(link.place.at)
            if link.place.relations[0] == "stack" and members and members[0].is_block:  # "mỗi khối ... xếp chồng"
                members = (
                    [] if self.clauses.links[0].place.form == "has" and self.clauses.links[0].subjects else members
                )
            self._arrange(link.place.relations[0], members)
        elif link.place.mutual:
            partner = self._spoken_before(link, subjects[0]) if len(subjects) == 1 else None
            for first, second in combinations([partner, *subjects] if partner else subjects, 2):
                self._relate(link, first, second)
        elif form == "middle" and len(anchors) == 2:
            first, second = (anchor.index for anchor in anchors)
            self.facts += [Fact("between", s.index, first, self.sentence, link.place.negated, second) for s in subjects]
        elif "respectively" in link.adverbs and len(subjects) == len(anchors):
            for subject, anchor in zip(subjects, anchors, strict=True):
                self._place(link, subject, anchor)
        elif "respectively" in link.adverbs and len(subjects) == len(link.place.relations):
            for subject, relation in zip(subjects, link.place.relations, strict=True):
                own = Link(link.subjects, link.place._replace(relations=(relation,)))
                self._place(own, subject, anchors[0] if anchors else None)
        elif anchors or not link.anchors or link.anchors[0].head in ("picture", "arrangement"):
            for subject, target in product(subjects, anchors or [None]):
                self._place(link, subject, target)

    def _places_an_end(self, link: Link) -> bool:
        """ "giữa X ở bên trái và Y ở bên phải": each side is said against what lies between."""
        for middle in self.clauses.links:
            is_end = middle.place.form == "middle" and link.subjects and link.subjects[-1] in middle.anchors
            if is_end and link.place.form == "relation" and not link.anchors:
                for end, subject in product(self._of(link.subjects[-1:]), self._of(middle.subjects)):
                    self._relate(link, end, subject)
                return True
        return False

    def _place(self, link: Link, subject: Entity, anchor: Entity | None) -> None:
        place = link.place
        at_home = anchor is None or (anchor.is_block and anchor.index == subject.block)
        if place.form == "inside":
            if anchor and anchor.is_block and not subject.is_block and subject.block < 0 and not place.negated:
                subject.block = anchor.index
        elif place.form == "same":
            self._share_traits(link, subject, anchor)
        elif anchor and not at_home and place.form in ("relation", "edge", "corner"):
            self._relate(link, subject, anchor)
        elif place.form == "edge" and place.loose and self._layout(subject).kind == "stack" and anchor is None:
            self._take_stance(Link(link.subjects, place._replace(form="extreme")), subject, False)  # "ở đáy"
        elif place.form in ("edge", "corner") and not subject.is_block:
            self._touch_edges(link, subject)
        elif not place.negated and place.form not in ("vague", "ends"):
            self._take_stance(link, subject, own_block=anchor is not None)

    def _relate(self, link: Link, subject: Entity, anchor: Entity) -> None:
        place = link.place
        relations = [relation for relation in place.relations if relation in RELATIONS]
        if place.form == "edge":  # "chạm vào đáy của hình tròn"
            relations = ["touching"] if place.negated else [*relations, "touching"]
        if place.loose and subject.is_block:  # adjoining blocks may hold objects that are far apart
            relations = [relation for relation in relations if relation != "near"]
        if place.loose and relations == ["above"] and not anchor.is_block and not place.negated:
            self.resting.append(Fact("touching", subject.index, anchor.index, self.sentence))
        if subject is not anchor:
            self.facts += [Fact(r, subject.index, anchor.index, self.sentence, place.negated) for r in relations]

    def _touch_edges(self, link: Link, subject: Entity) -> None:
        place = link.place
        corners = [each for each in self.clauses.links if each.place.form == "corner" and each.place.at < place.at]
        sides = place.relations or (corners[-1].place.relations if corners else ())  # "ở góc ..., chạm cả hai cạnh"
        relations = [f"edge {side}" for side in sides] or ["edge"]
        if place.form == "corner":  # what lies in a corner usually touches it
            relations = ["corner", *(() if self.doubts.other_way() else relations)]
            if not place.negated:
                stances = [Stance(subject, "region", side, self.sentence) for side in place.relations]
                self._layout(subject).stances += stances
        self.facts += [Fact(r, subject.index, subject.block, self.sentence, place.negated) for r in relations]

    def _share_traits(self, link: Link, subject: Entity, anchor: Entity | None) -> None:
        """ "một hình vuông cùng màu"."""
        earlier = [entity for entity in self.referents.entities[: subject.index] if not entity.is_block]
        model = anchor or self._spoken_before(link, subject) or (earlier[-1] if earlier else None)
        for trait in link.place.relations:
            if model and trait != "block" and not link.place.negated:
                setattr(subject, trait, getattr(subject, trait) or getattr(model, trait))

    def _take_stance(self, link: Link, subject: Entity, own_block: bool) -> None:
        place, layout = link.place, self._layout(subject)
        previous = self._spoken_before(link, subject)
        if place.form == "level":
            if place.relations[1] in ("above", "below"):
                subject.level, layout.sentence, layout.kind = _level(place), self.sentence, layout.kind or "stack"
            layout.heading = place.relations[1]
        elif place.form == "next":
            if layout.heading and previous and self._layout(previous) is layout and previous is not subject:
                self.facts += sequence_facts([previous, subject], layout.heading, self.sentence)
                layout.members += [e for e in (previous, subject) if e not in layout.members and layout.kind]
        else:
            form = (
                "region" if place.form in ("edge", "corner") or (own_block and place.form == "relation") else place.form
            )
            for direction in place.relations or ("",) * (form == "middle"):
                if direction in RELATIONS or not direction:
                    layout.stances.append(Stance(subject, form, direction, self.sentence, previous, link.fronted))
                if direction in OPPOSITE and (form == "extreme" or layout.kind):
                    layout.heading = layout.heading or OPPOSITE[direction]

    def _spoken_before(self, link: Link, subject: Entity) -> Entity | None:
        """The implied anchor: the subject or item before this one."""
        start = min([link.place.at, *(noun.at for noun in link.subjects)]) if link.subjects else 0
        earlier = [self._of(nouns) for nouns in self.clauses.topics if nouns[0].at < start]
        for entities in reversed([self.previous, *earlier]):
            others = [entity for entity in entities if entity is not subject and entity.is_block == subject.is_block]
            if len(others) == 1:
                return others[0]
            if subject in entities and others:
                break  # one of a group is placed against the group, not against what came before it
        return None

    def _listed_after(self, at: int) -> list[Entity]:
        return self._of([noun for nouns in self.clauses.topics for noun in nouns if noun.at > at])

    def _arrange(self, kind: str, members: list[Entity], block: int | None = None) -> None:
        members = [member for member in members if block in (None, member.block) or member.is_block]
        layout = self._layout(members[0]) if members else self.layouts[self.focus if block is None else block]
        layout.kind, layout.sentence = kind if kind == "stack" else layout.kind or kind, self.sentence
        layout.members += [m for m in members if m not in layout.members and self._layout(m) is layout]

    def _order(self, link: Link, subjects: list[Entity]) -> None:
        """ "Từ dưới lên là X, Y rồi Z"; "A, B và C xếp từ trái sang phải"."""
        listed = [each.anchors for each in self.clauses.links if each.place.form == "is"]
        nouns = sorted({noun for nouns in self.clauses.topics + listed for noun in nouns})
        singles = [noun for noun in nouns if len(self.found[noun.at]) == 1]
        after = [noun for noun in nouns if noun.at > link.place.at and (noun in singles or not singles)]
        before = [noun for noun in singles if noun.at < link.place.at]
        for candidates in (self._of(after), self._of(before), subjects, self.previous):
            sequence = [entity for entity in candidates if self._layout(entity) is self._layout(candidates[-1])]
            if len(sequence) > 1:
                self.facts += sequence_facts(sequence, link.place.relations[0], self.sentence)
                self._arrange("row" if link.place.relations[0] in ("left", "right") else "", sequence)
                break
        layout = self._layout(sequence[0]) if len(sequence) > 1 else self.layouts[self.focus]
        layout.heading = link.place.relations[0]

    def _finish(self) -> None:
        """Give every object a block and every block a letter, then spell out the layouts."""
        self.referents.keep_promises()
        entities = self.referents.entities
        homeless = [entity for entity in entities if not entity.is_block and entity.block < 0]
        if homeless:
            home = next((e for e in entities if e.is_block), None) or self.referents.new(Noun(0, "block"))[0]
            for entity in homeless:
                entity.block = home.index
        taken = {entity.name for entity in entities}
        letters = (letter + str(lap or "") for lap in count() for letter in ascii_uppercase)
        for entity in entities:
            if entity.is_block and not entity.name:
                entity.name = next(letter for letter in letters if letter not in taken)
        for key, layout in self.layouts.items():
            fellows = (
                homeless if key == -1 else [e for e in entities if (e.is_block if key == _PICTURE else e.block == key)]
            )
            self.facts += layout_facts(layout, fellows, self.facts)
