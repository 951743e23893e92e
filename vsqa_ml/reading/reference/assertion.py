"""A statement becomes facts, and features that say how well those fit what is known."""

from collections.abc import Iterator
from itertools import combinations, pairwise, product

from vsqa_ml.reading.meaning import ARRANGEMENTS, Link, Noun, Parse, Place, against_block, against_object
from vsqa_ml.reading.reference import revision
from vsqa_ml.reading.reference.discourse import Arrangement, Discourse, Entities, Referent, Statement, compare
from vsqa_ml.reading.reference.positions import place_alone
from vsqa_ml.reading.scene import OPPOSITE, RELATIONS, TRAITS, Fact


def _can_hold(holder: Referent, content: Referent) -> bool:
    return holder.is_everyday or (holder.size, content.size) == ("large", "small")


class Asserter:
    def __init__(self, state: Discourse, link: Link, parse: Parse) -> None:
        self.state, self.link, self.parse = state, link, parse
        self.use = "restriction" if "restrictive" in link.marks and self._is_definite() else "claim"

    def _is_definite(self) -> bool:
        return all(self.parse.nouns[at].number != 1 and not self.parse.nouns[at].name for at in self.link.figures)

    def run(self, said: Statement) -> Iterator[str]:
        state, (place, figures, grounds, _, traits) = self.state, said
        if not figures or not place.marks.isdisjoint({"either", "doubt"}) or self._is_alternative():
            return
        is_against_object = bool(grounds) and not state.entities[grounds[0]].is_block
        place = against_object(place) if is_against_object else place
        if place.form not in ("is", "inside") or traits:
            state.say(said)
        if "moved" in place.marks and grounds:
            revision.move(state, figures, state.home_of(grounds[0]))
        if traits:
            yield from self._traits(figures, traits)
        elif place.form in ("has", "inside"):
            yield from self._containment(*((figures, grounds) if place.form == "has" else (grounds, figures)))
        elif place.form == "same":
            self._likeness(place, figures, grounds)
        elif place.form == "swap":
            revision.swap(state, figures if len(figures) == 2 else (*figures, *grounds))
        elif place.form == "middle" and len(grounds) == 2:
            yield from self._between(place, figures, grounds)
        elif place.relations == ("flank",) and len(figures) == 2:
            yield from self._between(place, grounds, figures)
        elif place.form == "relation" and (grounds or not OPPOSITE.keys() & place.relations or "mutual" in place.marks):
            pairs = product(figures, grounds) if grounds else self._among(figures)
            yield from (feature for pair in pairs for feature in self._relation(place, *pair))
        elif place.form != "is":
            yield from ["lies between one"] * (place.form == "middle" and len(grounds) == 1 and is_against_object)
            yield from place_alone(state, place, figures, grounds, self.use)

    def _is_alternative(self) -> bool:
        """ "ở trên X hoặc ở dưới Y" states neither."""
        joined = (each for each in self.parse.links if "or" in each.marks and each.figures == self.link.figures)
        is_either = "either" in self.link.marks or any("or" in self.parse.joints[at] for at in self.link.figures[1:])
        return not self.link.place.negated and (is_either or any(joined))

    def _among(self, figures: Entities) -> Iterator[tuple[int, int]]:
        """ "gần nhau" holds for each pair; what touch one another lie in a chain."""
        if len(figures) == 1:
            partners = (group.members for group in reversed(self.state.groups) if figures[0] in group.members)
            figures = next(partners, ()) if "mutual" in self.link.place.marks else ()
        return pairwise(figures) if "touching" in self.link.place.relations else combinations(figures, 2)

    def _traits(self, figures: Entities, traits: Noun) -> Iterator[str]:
        state = self.state
        if "denied" in traits.marks or "either" in traits.marks or self.link.place.negated:
            for index in figures if "either" not in traits.marks else ():
                state.deny(index, traits)
            return
        if traits.variants and len(traits.variants) != len(figures):
            yield "traits do not add up"
        for index, own in zip(figures, traits.variants or (traits,) * len(figures), strict=False):
            own = own.with_traits_of(traits)
            shared, clashes, _ = compare(state.entities[index], own)
            if state.entities[index].is_block:
                yield self._traits_within(index, own)
            elif clashes and not state.is_correcting:
                yield "contradiction"
            else:
                yield f"{'known' if shared else 'new'} traits as a {self.use}"
            state.describe(index, own, overwrite=state.is_correcting)

    def _traits_within(self, block: int, traits: Noun) -> str:
        """ "ở B màu vàng", "tháp B toàn màu đen": what is said of a block is said of what it holds."""
        objects = self.state.peers(block)
        lacking = [index for index in objects if compare(self.state.entities[index], traits)[1:] > (0, 0)]
        for index in lacking:
            self.state.describe(index, traits)
        return "traits of a block's objects" if lacking and lacking == objects else "traits of a block"

    def _containment(self, holders: Entities, contents: Entities) -> Iterator[str]:
        state, link = self.state, self.link
        if link.place.negated and link.place.form == "inside":
            revision.rule_out(state, contents, holders)
        if link.place.negated or not holders or not contents:
            return
        if set(contents) < set(holders):
            yield "one among them"
            return
        placing = [each for each in self.parse.links if each.antecedents and each.place.form not in ("inside", "has")]
        for holder, index in product(holders[:1], contents):
            is_placed = any(index in state.of(each.figures) for each in placing)
            if is_placed:
                continue  # "X có một Y ở bên trái" says where Y is, not what holds it
            if index == holder:
                yield from ["holds itself"] * all(noun.head not in ARRANGEMENTS for noun in self.parse.nouns.values())
                continue
            if state.entities[index].is_block:
                yield from ["block inside a block"] * (state.entities[holder].block != index)  # "khối của nó"
            elif not state.entities[holder].is_block:
                yield self._held_by_object(holder, index)
            elif state.entities[index].block < 0 or (len(holders) == 1 and not state.entities[index].is_housed):
                revision.rehouse(state, index, holder)
        kinds = [self.parse.nouns[at].head for at in link.figures if self.parse.nouns[at].head in ARRANGEMENTS]
        if kinds and link.place.form == "has" and len(holders) == 1:
            state.arrangements += (Arrangement(kinds[0], holders[0], contents, state.sentence),)

    def _held_by_object(self, holder: int, index: int) -> str:
        can_hold, place = _can_hold(self.state.entities[holder], self.state.entities[index]), self.link.place
        if place.form == "has" and "contains" not in place.marks and not self.state.entities[holder].is_everyday:
            return "object has a companion"
        self.state.state("inside", index, holder)
        return "object inside an object" if can_hold else "object inside a shape"

    def _likeness(self, place: Place, figures: Entities, grounds: Entities) -> None:
        state, alike = self.state, (*grounds, *figures)
        for index in figures if "block" in place.relations and grounds and not place.negated else ():
            state.change(
                index,
                block=state.entities[index].block if state.entities[index].is_block else state.home_of(grounds[0]),
            )
        for trait in () if place.negated else set(place.relations) & set(TRAITS):
            known = next((value for index in alike if (value := getattr(state.entities[index], trait))), "")
            for index in alike:
                state.describe(index, Noun().having(**{trait: known}))

    def _between(self, place: Place, figures: Entities, ends: Entities) -> Iterator[str]:
        for index in figures:
            self.state.facts += (Fact("between", index, ends[0], self.state.sentence, place.negated, ends[1]),)
        yield "lies between two"

    def _relation(self, place: Place, subject: int, anchor: int) -> Iterator[str]:
        state = self.state
        if subject == anchor:
            return
        first, second = state.entities[subject], state.entities[anchor]
        if first.is_block != second.is_block:
            if "touching" in place.relations and second.is_block and first.block == anchor:
                yield from place_alone(state, against_block(place), (subject,), (), self.use)
                return
            yield "object against a block"
            if state.home_of(subject) == state.home_of(anchor):  # "ở bên trái khối": in its left part
                yield from place_alone(state, place, (anchor if first.is_block else subject,), (), self.use)
                return
        elif first.block != second.block and min(first.block, second.block) >= 0:
            yield "across blocks"
        for relation in self._facts_of(place, subject, anchor):
            yield self._fact(relation, subject, anchor, place.negated)
        if "almost" in place.marks:
            state.state("touching", subject, anchor, negated=True)
        if "resting" in place.marks and place.relations == ("above",) and not place.negated:
            state.resting += (Fact("touching", subject, anchor, state.sentence),)
        if all(
            self.parse.nouns[at].anaphor not in ("former", "latter") for at in self.link.figures + self.link.grounds
        ):
            state.group((anchor, subject) if "fronted" in self.link.marks else (subject, anchor), "pair")

    def _facts_of(self, place: Place, subject: int, anchor: int) -> list[str]:
        if "weak" in place.marks and self.state.knows("far", subject, anchor):
            return []  # "xa hơn một chút"
        if "abreast" in place.marks and self.state.entities[subject].is_block:
            return []
        if place.negated and len(place.relations) > 1:
            return []  # which of them fails is not said
        return [relation for relation in place.relations if relation not in ("beside", "flank")]

    def _fact(self, relation: str, subject: int, anchor: int, negated: bool) -> str:
        state = self.state
        if relation == "smaller":
            relation, subject, anchor = "larger", anchor, subject
        is_known, is_refuted = state.knows(relation, subject, anchor), state.refutes(relation, subject, anchor)
        conflicts = is_known if negated else is_refuted
        if state.is_correcting and (conflicts or relation in OPPOSITE):
            revision.retract(state, relation, subject, anchor, negated)
        state.state(relation, subject, anchor, negated)
        if conflicts:
            return "corrects a fact" if state.is_correcting else "contradiction"
        return f"{'known' if is_known else 'new'} {'fact' if relation in RELATIONS else 'tie'} as a {self.use}"
