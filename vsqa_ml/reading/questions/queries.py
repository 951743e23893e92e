"""Each type of question asks something else of its tree."""

from vsqa_ml.reading.meaning import HAS, Description, Noun, Parse, Query
from vsqa_ml.reading.questions.tree import Branch, Tree

Options = tuple[tuple[Description, ...], ...]
_COORDINATING = frozenset({"and", "or", "contrast"})


def things(parse: Parse) -> tuple[Description, ...]:
    """A CO option."""
    tree = Tree(parse)
    return tuple(tree.described(at) for root in tree.roots[:1] for at in root)


def _within(tree: Tree) -> Description | None:
    """ "Trong khối A, ..." confines the whole question, unless that names other blocks too."""
    for owner, branches in tree.branches.items():
        for branch in branches:
            is_opening = branch.place.form == "inside" and "fronted" in branch.marks and not tree.holds_things(owner)
            if (
                is_opening
                and tree.nouns[branch.targets[0]].name
                and sum(bool(n.name) for n in tree.nouns.values()) == 1
            ):
                return tree.described(branch.targets[0])
    return None


def _adopt(tree: Tree, block: int) -> None:
    """A clause about objects that follows a block is about the block's own."""
    for root in [root for root in tree.roots if block not in root and not tree.holds_things(root[0])]:
        if tree.nouns[root[0]].has_traits or tree.branches.get(root[0]):
            is_denied = root[0] in tree.denied or tree.nouns[root[0]].quantifier == "no"
            marks = frozenset({"and", *["either"] * any("or" in tree.parse.joints[at] for at in root[1:])})
            tree.branches[block].append(Branch(HAS._replace(negated=is_denied), root, root[0], marks))
            tree.roots.remove(root)
    if any("empty" in joint for joint in tree.parse.joints):
        tree.nouns[-2] = Noun("thing")
        tree.branches[block].append(Branch(HAS._replace(negated=True), (-2,), len(tree.parse.joints), frozenset()))


def find_block(parse: Parse) -> Query:
    """ "Khối nào không có X?", "X nằm trong khối nào?", "Kể tên các khối mà mọi hình đều chạm cạnh"."""
    tree = Tree(parse)
    unnamed = [at for at in tree.nouns if tree.holds_things(at) and not tree.nouns[at].name and at not in tree.same]
    asked = [at for at in unnamed if tree.nouns[at].is_question]
    holders = [root[0] for root in tree.roots if tree.nouns[root[0]].asked and not tree.nouns[root[0]].has_traits]
    hole = next(iter(asked + unnamed + holders), -1)
    for other in unnamed:  # "khối hoặc những khối nào", "khối có X là khối nào"
        if not tree.parent_of(other) or other in asked:
            tree.merge(other, hole)
    tree.nouns[hole] = Noun("block")
    tree.hang_from(hole)
    _adopt(tree, hole)
    conditions = tree.described(hole).conditions
    return Query((Description(Noun("hole")),), conditions, read=bool(conditions))


def find_relation(parse: Parse) -> Query:
    """ "X ở đâu so với Y?", "So với Y, X nằm thế nào?", "Quan hệ giữa X và Y là gì?"."""
    tree = Tree(parse)
    roots = [root for root in tree.roots if not tree.nouns[root[0]].asked or tree.nouns[root[0]].has_traits]
    if len(roots) == 1 and len(roots[0]) > 1:
        roots = [roots[0][:-1], roots[0][-1:]]
    if len(roots) == 1 and len(variants := tree.nouns[roots[0][0]].variants) == 2:  # "các vật màu đen và màu xanh"
        whole = tree.described(roots[0][0])
        one, other = (whole._replace(noun=whole.noun._replace(variants=()).with_traits_of(v)) for v in variants)
        return Query((one,), others=(other,), read=True)
    if len(roots) < 2:
        return Query()
    compared = [tree.meant(at) for at, joint in enumerate(parse.joints[:-1]) if joint & {"compared", "from"}]
    second = next((root for root in roots if compared[-1:] == [root[0]]), roots[1])
    first = next(root for root in roots if root is not second)
    second = tuple(at for at in second if at not in first) or second
    subjects, others = (tuple(tree.described(at) for at in root) for root in (first, second))
    return Query(subjects, others=others, within=_within(tree), read=True)


def choose_object(parse: Parse, options: Options) -> Query:
    """ "Vật nào ở trên Z: X hay Y?", "Giữa X và Y, cái nào ...?", "Z ở trên X hay Y?"."""
    tree = Tree(parse)
    holes = [at for at, noun in tree.nouns.items() if noun.head == "hole" and at not in tree.same]
    listed = () if holes else _alternatives(tree)
    if listed:
        written = tuple((_without_claim(tree, at, listed),) for at in listed[:2])
        options, holes = options or written, list(listed)
    holes = [*_asked(tree), *holes]
    if not holes and tree.roots:
        holes = [root[0] for root in tree.roots if not tree.nouns[root[0]].has_traits][:1]
    if not holes or len(options) != 2 or not all(options):
        return Query()
    idle = [root[0] for root in tree.roots if not tree.nouns[root[0]].has_traits and not tree.holds_things(root[0])]
    for other in holes[1:] + [at for at in idle if not tree.nouns[at].number and not tree.nouns[at].quantifier]:
        tree.merge(other, holes[0])
    hole = tree.meant(holes[0])
    tree.nouns[hole] = Noun("hole")
    tree.branches[hole] = [b for b in tree.branches[hole] if not _is_idle(tree, b, hole)]
    tree.hang_from(hole)
    conditions = tree.described(hole).conditions
    return Query((Description(Noun("hole")),), conditions, options=options, within=_within(tree), read=bool(conditions))


def _is_idle(tree: Tree, branch: Branch, hole: int) -> bool:
    """ "giữa X và Y", "trong hai hình": these only introduce the options."""
    targets = [tree.meant(at) for at in branch.targets]
    if branch.place.form in ("inside", "middle", "is") and targets:
        return all(
            at == hole or not (tree.nouns[at].has_traits or tree.holds_things(at) or branch.place.form == "middle")
            for at in targets
        )
    return targets == [hole]


def _asked(tree: Tree) -> list[int]:
    asked = [at for at, noun in tree.nouns.items() if noun.is_question and at not in tree.same]
    return [at for at in asked if not tree.parent_of(at) or not tree.nouns[at].has_traits][:1] or asked[:1]


def _alternatives(tree: Tree) -> tuple[int, ...]:
    """The list that names the options."""
    lists = [*tree.parse.roots, *(link.grounds for link in tree.parse.links)]
    lists = [nouns for nouns in lists if len(nouns) > 1 and max(nouns) < len(tree.parse.joints)]
    offered = [nouns for nouns in lists if any("or" in tree.parse.joints[at] for at in nouns[1:])]
    return (offered[-1:] or lists or [()])[0]


def _without_claim(tree: Tree, at: int, listed: tuple[int, ...]) -> Description:
    """What is said of the whole list is the claim; the rest describes the option."""
    shared = {branch.at for branch in tree.branches[listed[0]]} & {branch.at for branch in tree.branches[listed[1]]}
    own = [branch for branch in tree.branches[at] if branch.at not in shared]
    tree.branches[at] = [branch for branch in tree.branches[at] if branch.at in shared]
    return Description(tree.nouns[at], tuple(tree.condition(branch, (at,)) for branch in own))


def yes_no(parse: Parse) -> Query:
    """ "X có ở trên Y không?", "Có phải mọi X đều ...?", "Có X nào ... không?", "X ở trên Y là sai, đúng không?"."""
    tree = Tree(parse)
    ranging = [
        at
        for at, noun in tree.nouns.items()
        if tree.holds_things(at) and noun.quantifier == "all" and "together" not in noun.marks
    ]
    for block in (at for at in ranging[:1] if (above := tree.parent_of(at)) and above[1].place.form == "inside"):
        tree.hang_from(block)  # "có một X trong mỗi khối"
        tree.roots.insert(0, (block,))
    if tree.roots and tree.holds_things(tree.roots[0][0]):
        _adopt(tree, tree.roots[0][0])
    roots = [root for root in tree.roots if any(tree.branches.get(at) for at in root)] or tree.roots[:1]
    if not roots:
        return Query()
    first, *further = (_claim(tree, root) for root in roots)
    is_denied = first.denied != any("false" in joint for joint in parse.joints)
    is_denied &= not (
        parse.links[:1] and parse.links[0].at == 0 and "where" in parse.joints[-1]
    )  # "Chẳng phải ... sao?"
    either = first.either or any("or" in parse.joints[root[0]] for root in roots[1:])
    return first._replace(denied=is_denied, either=either, further=tuple(further), within=_within(tree))


def _claim(tree: Tree, root: tuple[int, ...]) -> Query:
    branches = [tree.branches_of(at) for at in root]
    shared = [branch for branch in branches[-1] if all(branch in others for others in branches)]
    claimed = shared[_start_of_claim(shared) :]
    subjects = []
    for at, own in zip(root, branches, strict=True):
        noun = tree.nouns[at]._replace(position=None)
        if any("each" in branch.marks for branch in claimed[:1]) and not noun.number and at not in tree.denied:
            noun = noun._replace(quantifier="all")  # "hình tròn đều ..."
        subjects.append(Description(noun, tuple(tree.condition(b, (at,)) for b in own if b not in claimed)))
    conditions = tuple(tree.condition(branch, root[-1:]) for branch in claimed)
    is_denied = root[0] in tree.denied or tree.nouns[root[0]].quantifier == "no"
    either = any("or" in tree.parse.joints[at] for at in root[1:])
    return Query(
        tuple(subjects), conditions, denied=is_denied, either=either or (is_denied and len(root) > 1), read=True
    )


def _start_of_claim(branches: list[Branch]) -> int:
    """What comes before tells which thing is meant. The claim begins at "có" or "đều", else at the last clause."""
    starts = [at for at, branch in enumerate(branches) if not at or branch.marks.isdisjoint(_COORDINATING)]
    marked = [at for at in starts if "asserted" in branches[at].place.marks or branches[at].marks & {"each", "ask"}]
    placing = [at for at in starts if branches[at].place.form != "inside"]
    if marked and placing and branches[marked[-1]].place.form == "is" and marked[-1] < placing[-1]:
        return placing[-1]
    return (marked or placing or starts or [0])[-1]
