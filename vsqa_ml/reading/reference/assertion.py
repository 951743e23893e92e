"""A link whose nouns are resolved becomes facts, and features that say how well those fit what is known."""

from collections.abc import Iterator
from itertools import combinations, pairwise, product

from vsqa_ml.reading.meaning import ARRANGEMENTS, Link, Noun, Parse, Place, against_object, converse
from vsqa_ml.reading.reference import revision
from vsqa_ml.reading.reference.discourse import Arrangement, Discourse, Entities, Referent, Statement, compare
from vsqa_ml.reading.reference.positions import place_alone
from vsqa_ml.reading.scene import OPPOSITE, RELATIONS, TRAITS, Fact


def assert_link(state: Discourse, link: Link, parse: Parse) -> None:
    place, figures, grounds = link.place, state.of(link.figures), state.of(link.grounds)
    if not link.figures and place.form not in ("has", "is", "inside") and (place.form != "swap" or len(grounds) != 2):
        figures = (state.focus,) if place.form == "arrangement" and state.focus >= 0 else state.topic(grounds)
        state.heading = place.relations[0] if place.form == "order" else state.heading
    if place.form == "relation" and any(why == "agent" and state.of(at) == grounds for why, at in link.antecedents):
        place = converse(place)  # "bị chạm, ở bên trái, bởi X"
    is_traits = link.grounds == (link.at,) and "apposed" not in link.marks
    if place.form == "except":
        state.note(("exception outside its set",) * bool(set(grounds) - set(figures)))
        for at in link.figures:
            state.found[at] = tuple(index for index in state.found.get(at, ()) if index not in grounds)
        return
    if place.form == "is" and link.figures and grounds and not figures and not place.negated:
        _catch_up(state, link, parse)
    if place.form in ("likewise", "reverse"):
        known = len(state.entities)
        statements = revision.repeated(state, place, figures, grounds)
        effect = "makes objects" if len(state.entities) > known else "repeats" if statements else "is idle"
        state.note((f"{place.form} {effect}",))
    elif is_traits:
        statements = [Statement(place, figures or state.topic(), (), state.sentence, parse.nouns[link.at])]
        _note_default(state, link, parse)
    elif "respectively" in link.marks and len(figures) == len(grounds) and place.form == "relation":
        statements = [Statement(place, (a,), (b,), state.sentence) for a, b in zip(figures, grounds, strict=True)]
    elif place.form == "edge" and len(place.relations) == len(figures) > 1 and _is_shared_out(place, parse):
        sides = zip(place.relations, figures, strict=True)
        statements = [
            Statement(place._replace(relations=(side,)), (own,), grounds, state.sentence) for side, own in sides
        ]
    else:
        statements = [Statement(place, _own_share(figures, link, parse), grounds, state.sentence)]
    if place.form in ("relation", "edge") and not place.negated:
        statements += _excepted(state, link, parse)
    features = [feature for said in statements for feature in Asserter(state, link, parse).run(said)]
    state.note(tuple(dict.fromkeys(features)))


def _is_shared_out(place: Place, parse: Parse) -> bool:
    return any("respectively" in joint for joint in parse.joints) or OPPOSITE[place.relations[0]] in place.relations


def _own_share(figures: Entities, link: Link, parse: Parse) -> Entities:
    """ "hai hình lần lượt ở bên trái và bên phải nó": one place each."""
    series = [each.at for each in parse.links if each.figures == link.figures and each.place.form == link.place.form]
    is_shared = len(series) == len(figures) > 1 and any("respectively" in joint for joint in parse.joints)
    return (
        (figures[series.index(link.at)],) if is_shared and link.at in series and link.place.form != "has" else figures
    )


def _catch_up(state: Discourse, link: Link, parse: Parse) -> None:
    """In "từ trái sang phải, các khối là A và B", only the complement tells what the subject means."""
    state.found[link.figures[0]] = state.of(link.grounds)
    for earlier in parse.links[: parse.links.index(link)] if link in parse.links else ():
        if earlier.figures == link.figures and earlier.place.form != "is":
            assert_link(state, earlier, parse)


def _note_default(state: Discourse, link: Link, parse: Parse) -> None:
    """ "Các vật trong C đều màu đen" holds for objects that are listed later too."""
    traits = parse.nouns[link.at]
    for noun in (parse.nouns[at] for at in link.figures):
        is_general = noun.quantifier in ("all", "plural") and noun.head == "thing" and not state.of(link.figures)
        if is_general and not traits.variants and "denied" not in traits.marks:
            state.defaults += ((state.focus, noun.with_traits_of(traits)),)


def _excepted(state: Discourse, link: Link, parse: Parse) -> list[Statement]:
    """What is said of all but X is denied of X."""
    exceptions = [each for each in parse.links if each.place.form == "except" and each.figures == link.figures]
    denial = link.place._replace(negated=True)
    return [Statement(denial, state.of(each.grounds), state.of(link.grounds), state.sentence) for each in exceptions]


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
        for holder, index in product(holders[:1], contents):
            is_placed = any(index in state.of(each.figures) for each in self.parse.links if each.antecedents)
            if is_placed:
                continue  # "X có một Y ở bên trái" says where Y is, not what holds it
            if index == holder:
                yield "holds itself"
                continue
            if state.entities[index].is_block:
                yield "block inside a block"
            elif not state.entities[holder].is_block:
                state.state("inside", index, holder)
                yield (
                    "object inside an object"
                    if _can_hold(state.entities[holder], state.entities[index])
                    else "object inside a shape"
                )
            elif state.entities[index].block < 0:
                state.change(index, block=state.home_of(holder))
        kinds = [self.parse.nouns[at].head for at in link.figures if self.parse.nouns[at].head in ARRANGEMENTS]
        if kinds and link.place.form == "has" and len(holders) == 1:
            state.arrangements += (Arrangement(kinds[0], holders[0], contents, state.sentence),)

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
            if "touching" in place.relations and second.is_block and first.block == anchor:  # "chạm bên dưới của khối"
                sides = tuple(way for way in place.relations if way in OPPOSITE)
                yield from place_alone(state, place._replace(form="edge", relations=sides), (subject,), (), self.use)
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
