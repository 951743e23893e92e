"""A question's links, folded into nested descriptions."""

from collections import defaultdict
from typing import NamedTuple

from vsqa_ml import limits
from vsqa_ml.errors import InputError
from vsqa_ml.reading.meaning import (
    ARRANGEMENTS,
    HAS,
    IS,
    WITHIN_BLOCK,
    Condition,
    Description,
    Link,
    Noun,
    Parse,
    Place,
    against_block,
    against_object,
    converse,
)  # fmt: skip
from vsqa_ml.reading.scene import OPPOSITE

_HOLDERS = ("block", *ARRANGEMENTS)
_ADDED = -10  # nouns that the question only implies are numbered down from here


class Branch(NamedTuple):
    """A link as the noun that it describes sees it."""

    place: Place
    targets: tuple[int, ...]
    at: int
    marks: frozenset[str]


class Tree:
    """Each noun with the branches that describe it. Nouns that mean one thing are merged into the first."""

    def __init__(self, parse: Parse) -> None:
        self.parse, self.nouns = parse, dict(parse.nouns)
        self.same: dict[int, int] = {}
        self.branches: dict[int, list[Branch]] = defaultdict(list)
        self.denied: set[int] = set()  # the subjects of "không có ..."
        self._bind_pointers()
        for link in parse.links:
            self._add(link)
        roots = (
            tuple(dict.fromkeys(map(self.meant, root)))
            for root in self.parse.roots
            if root and root[0] not in self.same
        )
        self.roots = [root for root in roots if self.nouns[root[0]].head != "picture"]

    def meant(self, at: int) -> int:
        while at in self.same:
            at = self.same[at]
        return at

    def merge(self, at: int, into: int) -> None:
        at, into = self.meant(at), self.meant(into)
        if at != into:
            self.same[at] = into
            self.branches[into] += self.branches.pop(at, [])

    def holds_things(self, at: int) -> bool:
        return self.nouns[at].head in _HOLDERS

    def _bind_pointers(self) -> None:
        """ "hình đó" and a subject "nó" repeat an earlier noun of the question; "cái thứ nhất" counts them."""
        grounds = {at for link in self.parse.links if link.antecedents for at in link.grounds}
        for at, noun in self.parse.nouns.items():
            earlier = [k for k, other in self.nouns.items() if k < at and k not in self.same and other.head]
            is_counted = noun.anaphor in ("former", "latter") or (
                noun.ordinal and not noun.has_traits and not noun.is_block
            )
            if is_counted and len(described := [k for k in earlier if self.nouns[k].has_traits]) == 2:
                self.same[at] = described[noun.ordinal != 1 and noun.anaphor != "former"]
            elif noun.anaphor in ("pointer", "pronoun") and at not in grounds:
                alike = [k for k in earlier if _may_repeat(noun, self.nouns[k])]
                self.same.update({at: alike[-1 if noun.head else 0]} if alike else {})

    def _antecedent(self, link: Link) -> tuple[int, ...]:
        offers = dict(link.antecedents)
        is_left_out = self.nouns[link.grounds[0]].anaphor == "zero"
        wants_block = link.place.form in ("inside", *WITHIN_BLOCK)
        order = ["holder", "relative head", "own ground", "next ground" if is_left_out else "noun before"]
        if not is_left_out and not wants_block:
            order[3:3] = "earlier figure", "subject"
            offers["subject"] = next((root for root in self.parse.roots if root[0] < link.at), ())
        figures = set(map(self.meant, link.figures))
        for nouns in (tuple(map(self.meant, offers.get(why, ()))) for why in order):
            if (
                nouns
                and figures.isdisjoint(nouns)
                and all(self.holds_things(f) == self.holds_things(nouns[0]) for f in figures)
            ):
                return () if wants_block else nouns
        return ()

    def _add(self, link: Link) -> None:
        place, figures = link.place, tuple(dict.fromkeys(map(self.meant, link.figures)))
        if figures and place.form == "has" and self._is_everywhere(self.nouns[figures[0]], link):
            figures, self.parse = (
                (),
                self.parse._replace(roots=(*(r for r in self.parse.roots if r != link.figures), link.grounds)),
            )
        if place.form == "has" and not place.negated and self._is_drawn_from(figures, link.grounds):
            self.nouns[figures[0]] = self.nouns[link.grounds[0]].with_traits_of(self.nouns[figures[0]])
            self.merge(link.grounds[0], figures[0])
            return
        if not figures or place[:2] == ("relation", ()) or place.form in ("swap", "likewise", "reverse"):
            self.denied.update(link.grounds if place.negated and place.form in ("has", "is") else ())
            self.nouns.update({at: self.nouns[at].marked("only") for at in link.grounds if "only" in place.marks})
            return
        targets = self._antecedent(link) if link.antecedents else tuple(map(self.meant, link.grounds))
        if (
            "touching" in place.relations
            and targets
            and self.nouns[targets[0]].is_block
            and not self.holds_things(figures[0])
        ):
            place = against_block(place)
        targets = tuple(at for at in targets if not self._says_nothing(at, place))
        is_of_each = figures != link.figures or (self.nouns[figures[0]].is_plural and not self.nouns[figures[0]].number)
        marks = link.marks | ({"each"} if place.form == "is" and is_of_each else set())
        if not targets and place.form == "relation" and "mutual" not in place.marks:
            if OPPOSITE.keys() >= set(place.relations):
                place = place._replace(form="extreme").marked("relative")  # "khối bên trái"
            elif any(branch.place.form == "edge" for branch in self.branches[figures[0]]):
                return  # "cạnh của nó được X chạm vào"
        if targets and not self.holds_things(targets[0]) and self.nouns[targets[0]].head != "hole":
            place = against_object(place)
        if (
            place.form == "inside"
            and link.grounds
            and link.grounds[0] in self.same
            and targets
            and self.nouns[targets[0]].asked
        ):
            self.nouns.update({figure: self.nouns[figure].marked("local") for figure in figures})  # "... của khối đó"
            return
        if self.holds_things(figures[0]):
            place, targets = self._said_of_holder(link, figures[0], place, targets)
        if place.form == "has":
            figures = tuple(self._counted_in(figure, targets) for figure in figures)
            place = place.marked("within") if self.nouns[figures[0]].head in ARRANGEMENTS else place
        if "mutual" in place.marks and len(figures) == 2 and all(self.nouns[at].number == 1 for at in figures):
            place, figures, targets = place._replace(marks=place.marks - {"mutual"}), figures[:1], figures[1:]
        if place.form == "is" and self._equate(link, figures, targets):
            return
        if not targets and (place.form in ("inside", "has", "is") or (place.form == "middle" and link.at == 0)):
            return
        for figure in figures:
            self._attach(figure, Branch(place, targets, link.at, marks), is_bound=bool(link.antecedents))

    def _is_drawn_from(self, figures: tuple[int, ...], grounds: tuple[int, ...]) -> bool:
        """ "Trong số các hình tròn, có hình nào ...?" asks about one of those."""
        group = self.nouns[figures[0]] if len(figures) == len(grounds) == 1 else Noun()
        return group.is_plural and group.head == "thing" and "among" in self.parse.joints[0]

    def _is_everywhere(self, holder: Noun, link: Link) -> bool:
        """ "bức tranh có ...", "hai khối có tổng cộng ...": the count is over all the blocks."""
        is_total = any("total" in self.nouns[at].marks for at in link.grounds) and holder.number > 1
        return is_total or holder.head == "picture"

    def _said_of_holder(
        self, link: Link, holder: int, place: Place, targets: tuple[int, ...]
    ) -> tuple[Place, tuple[int, ...]]:
        """A tower stands for its block, and the colour or height of either is that of its objects."""
        is_tower = "stack" in (self.nouns[holder].head, self.nouns[link.figures[0]].head)
        first = self.nouns[targets[0]] if targets else Noun()
        if is_tower and first.is_block and first.number:  # "tháp có bốn khối"
            self.nouns[targets[0]] = first._replace(head="thing")
        if is_tower and (height := self._height(place, targets, _ADDED - link.at)):
            return HAS._replace(negated=place.negated, marks=place.marks), height
        if place.form == "has" and first.head in ARRANGEMENTS and not place.negated and first.number < 2:
            return IS, targets
        if place.form == "is" and link.grounds == (link.at,) and "apposed" not in link.marks:
            self.nouns[link.at] = first._replace(head="thing", marks=first.marks - {"denied", "each"})
            is_throughout = "each" in first.marks | link.marks
            return HAS._replace(negated="denied" in first.marks).marked("asserted", *["only"] * is_throughout), targets
        return place, targets

    def _counted_in(self, figure: int, targets: tuple[int, ...]) -> int:
        """ "khối có ba vật với một vật màu đen ở trên cùng": the block has the black one too."""
        above, noun = self.parent_of(figure), self.nouns[figure]
        is_placed = any(
            link.antecedents and link.figures == targets and link.place.form == "relation" for link in self.parse.links
        )
        is_census = noun.number > 1 and not noun.colour and not is_placed
        return (
            above[0] if above and is_census and above[1].place.form == "has" and self.holds_things(above[0]) else figure
        )

    def _height(self, place: Place, targets: tuple[int, ...], at: int) -> tuple[int, ...]:
        """Of a tower, "cao nhất" and "cao hơn" count its storeys."""
        other = self.nouns[targets[0]] if targets else None
        if (
            place.relations not in (("above",), ("below",))
            or place.form not in ("extreme", "relation")
            or "at" in place.marks
        ):
            return ()
        is_higher = place.relations == ("above",)
        if other and other.number and not self.holds_things(targets[0]):
            self.nouns[at] = other._replace(quantifier="more" if is_higher else "fewer")
        else:
            homes = [
                k
                for link in self.parse.links
                if link.figures == targets and link.place.form == "inside"
                for k in link.grounds
            ]
            self.nouns[at] = Noun(
                "thing", degree="many" if is_higher else "few", standard=self.nouns[homes[0]] if homes else other
            )
        return (at,)

    def _says_nothing(self, at: int, place: Place) -> bool:
        """ "cạnh của một khối", "trong bức tranh", "trong đó"."""
        noun = self.nouns[at]
        if noun.head == "picture" or (not noun.head and not noun.has_traits and not noun.number):
            return True
        is_any = noun.is_block and not (noun.name or noun.ordinal or noun.is_question or noun.is_plural)
        is_described = any(at in link.figures for link in self.parse.links)
        return is_any and place.form in WITHIN_BLOCK and not is_described

    def _equate(self, link: Link, figures: tuple[int, ...], targets: tuple[int, ...]) -> bool:
        """ "X là hình ở trên Y": the complement adds nothing of its own, so what is said of it is said of X."""
        if len(figures) != 1 or len(targets) != 1 or link.grounds == (link.at,) and "apposed" not in link.marks:
            return False
        first, second = self.nouns[figures[0]], self.nouns[targets[0]]
        if (
            link.place.negated
            or (second.has_traits and (first.has_traits or first.is_plural))
            or (second.name and not first.asked)
        ):
            return False
        self.nouns[figures[0]] = first.with_traits_of(second)._replace(
            head="hole" if "hole" in (first.head, second.head) else first.head or second.head,
            asked=first.asked or second.asked,
        )
        self.merge(targets[0], figures[0])
        return True

    def _attach(self, figure: int, branch: Branch, is_bound: bool) -> None:
        own = self.branches[figure]
        if branch in own:
            return
        twin = next((at for at, each in enumerate(own) if each.targets == branch.targets and each.targets), None)
        is_relation = twin is not None and own[twin].place.form == branch.place.form == "relation"
        if (
            twin is not None
            and is_relation
            and own[twin].place.negated == branch.place.negated
            and {"or", "asserted"}.isdisjoint(branch.marks | branch.place.marks)
        ):
            place = own[twin].place  # "ở trên X và chạm vào nó" is one relation to one X
            own[twin] = own[twin]._replace(place=place._replace(relations=place.relations + branch.place.relations))
            return
        holder = branch.targets[0] if is_bound and len(branch.targets) == 1 else -1
        having = [each for each in self.branches.get(holder, ()) if each.place.form == "has" and figure in each.targets]
        if having:  # "X có một Y ở bên trái nó" puts X on the right of a Y
            rest = having[0]._replace(targets=tuple(at for at in having[0].targets if at != figure))
            turned = converse(branch.place)._replace(negated=rest.place.negated != branch.place.negated)
            turned = turned.marked("asserted") if rest.place.marks.isdisjoint({"passive", "with"}) else turned
            at = self.branches[holder].index(having[0])
            self.branches[holder][at : at + 1] = [
                Branch(turned, (figure,), rest.at, rest.marks),
                *[rest] * bool(rest.targets),
            ]
        elif is_bound and holder >= 0 and "that" in self.parse.joints[min(figure, branch.at)]:  # "Y mà X chạm vào"
            self.branches[holder].append(Branch(converse(branch.place), (figure,), branch.at, frozenset({"that"})))
            self.parse = self.parse._replace(roots=tuple(root for root in self.parse.roots if figure not in root))
        else:
            own.append(branch)

    def parent_of(self, at: int) -> tuple[int, Branch] | None:
        owned = ((owner, branch) for owner, branches in self.branches.items() for branch in branches)
        return next(((o, b) for o, b in owned if o != at and at in map(self.meant, b.targets)), None)

    def hang_from(self, at: int) -> None:
        """Turn the branches above a noun round, so that all that is said is said of it."""
        path, seen, child = [], {at}, at
        while (above := self.parent_of(child)) and above[0] not in seen:
            path.append((child, *above))
            child = above[0]
            seen.add(child)
        for child, owner, branch in path:
            rest = branch._replace(targets=tuple(target for target in branch.targets if self.meant(target) != child))
            self.branches[owner].remove(branch)
            self.branches[owner] += [rest] * bool(rest.targets)
            place = converse(branch.place)
            if place.form in WITHIN_BLOCK:  # "X chạm cạnh của khối nào": that block has an X on its edge
                self.branches[owner].append(Branch(branch.place, (), branch.at, branch.marks))
                place = HAS
            place = place._replace(negated=place.negated != (owner in self.denied))
            self.branches[child].append(Branch(place.marked("asserted"), (owner,), branch.at, frozenset()))
        self.roots = [root for root in self.roots if seen.isdisjoint(root)]

    def described(self, at: int, path: tuple[int, ...] = ()) -> Description:
        if len(path) > limits.DESCRIPTION_DEPTH:
            raise InputError(f"descriptions are nested deeper than the limit of {limits.DESCRIPTION_DEPTH}")
        at = self.meant(at)
        conditions = tuple(self.condition(branch, (*path, at)) for branch in self.branches_of(at, path))
        noun = self.nouns[at]
        return Description(noun._replace(position=None) if noun.position else noun, conditions)

    def branches_of(self, at: int, path: tuple[int, ...] = ()) -> list[Branch]:
        """Without those that lead back the way that we came."""
        return [] if at in path else sorted(self.branches.get(at, ()), key=lambda branch: branch.at)

    def condition(self, branch: Branch, path: tuple[int, ...]) -> Condition:
        place, anchors = branch.place, tuple(self.described(target, path) for target in branch.targets)
        if len(anchors) == 1 and place.form == "relation" and not anchors[0].noun.is_plural:
            place, anchors = _compared_with_figure(place, anchors[0])
        each = (
            "each" in branch.marks
            or "each" in place.marks
            or any("each" in a.noun.marks and not a.noun.head for a in anchors)
            or "each" in self.nouns[path[-1]].marks
        )
        is_alternative = "or" in branch.marks and any(other.at < branch.at for other in self.branches.get(path[-1], ()))
        return Condition(place, anchors, "either" in branch.marks, each, is_alternative)


def _may_repeat(noun: Noun, earlier: Noun) -> bool:
    is_same_sort = not noun.head or (noun.head in _HOLDERS) == (earlier.head in _HOLDERS)
    return is_same_sort and all(said in ("", known) for said, known in zip(noun.traits, earlier.traits, strict=True))


def _compared_with_figure(place: Place, anchor: Description) -> tuple[Place, tuple[Description, ...]]:
    """ "ở trên một hình vuông cùng màu": the same colour as the figure."""
    same = [inner for inner in anchor.conditions if inner.place.form == "same" and "mutual" not in inner.place.marks]
    same = [inner for inner in same if not inner.anchors]
    if not same:
        return place, (anchor,)
    traits = tuple("not " * same[0].place.negated + trait for trait in same[0].place.relations)
    rest = tuple(inner for inner in anchor.conditions if inner not in same)
    return place._replace(relations=place.relations + traits), (Description(anchor.noun, rest),)
