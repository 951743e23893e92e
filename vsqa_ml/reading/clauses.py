"""Stage 3: which noun each predicate speaks of. One left-to-right pass turns phrases into links."""

from dataclasses import dataclass, field

from vsqa_ml.reading.nouns import Noun
from vsqa_ml.reading.phrases import Phrase
from vsqa_ml.reading.places import Place
from vsqa_ml.reading.scene import CONTRARY, DIRECTIONS, OPPOSITE, Doubts
from vsqa_ml.reading.tokens import END

_JOINERS = ("and", "comma", "or", "contrast")
_PREDICATES = ("place", "have", "is", "each", "topic", "not", "respectively", "empty", "only")
_ADVERBS = ("not", "each", "only", "respectively")
_AND_ALSO = ["and", "comma", "comma"]
_NO_ANCHOR = ("order", "next", "arrangement", "level", "ends")


@dataclass(slots=True, eq=False)
class Link:
    """`subjects` stand in `place` to `anchors`. Either list is empty where the sentence leaves it unsaid."""

    subjects: list[Noun]
    place: Place
    anchors: list[Noun] = field(default_factory=list)
    fronted: bool = False
    adverbs: frozenset[str] = frozenset()  # "đều", "chỉ", "lần lượt"
    either: bool = False  # the anchors are joined by "hoặc"
    outer: "Link | None" = None  # the link whose subject this one might belong to instead


@dataclass(slots=True)
class Clauses:
    nouns: list[Noun] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    topics: list[list[Noun]] = field(default_factory=list)  # each clause's subjects, or what it says there is
    has_exception: bool = False  # "tất cả đều màu xanh, trừ ..."


def link_phrases(phrases: list[Phrase], doubts: Doubts, asking: bool = False) -> Clauses:
    return _Linker(phrases, doubts, asking).run()


class _Linker:
    def __init__(self, phrases: list[Phrase], doubts: Doubts, asking: bool) -> None:
        self.phrases = phrases
        self.kinds = [phrase.kind for phrase in phrases] + [END.kind] * 4
        self.doubts, self.asking = doubts, asking
        self.found = Clauses()
        self.joiner = ""  # what stands between the last noun or place and here
        self.adverbs: set[str] = set()
        self._new_clause()

    def _new_clause(self) -> None:
        self.subjects: list[Noun] = []
        self.listed: list[Noun] = []  # the list that a further noun would join
        self.tail: list[Noun] = []  # what a predicate straight after would describe
        self.fronted: list[Link] = []  # places that wait for their subject
        self.listing: Link | None = None  # the "có" or "là" whose list is under way
        self.last: Link | None = None
        self.role = ""  # of the last noun: subject, item or anchor
        self.predicated = False

    def run(self) -> Clauses:
        at = 0
        while at < len(self.phrases):
            phrase = self.phrases[at]
            if isinstance(phrase, Place):
                at = self._place(phrase, at)
            elif isinstance(phrase, Noun) and self._is_relative(phrase, at):
                self.joiner, at = "that", at + 1
                continue
            elif isinstance(phrase, Noun):
                self._noun(phrase, at)
            else:
                self._word(phrase.kind, at)
            if phrase.kind in ("noun", "place"):
                self.joiner, self.adverbs = "", set()
            at += 1
        return self.found

    def _is_relative(self, noun: Noun, at: int) -> bool:
        """The "cái" of "hình tròn, cái nằm trên X, ..." is a translator's "which"."""
        if self.joiner == "comma" and self.kinds[at + 1] == "that" and noun == Noun(noun.at, noun.head) and self.tail:
            return True
        if self.joiner != "comma" or len(self.tail) != 1 or self.tail[0].is_plural or self.kinds[at + 1] != "place":
            return False
        if self.role == "subject" and not self.predicated and (self.tail[0].has_traits or self.tail[0].name):
            return noun == Noun(noun.at, noun.head) and noun.is_block == self.tail[0].is_block
        return noun == Noun(noun.at, "classifier") and self.kinds[at + 2] == "noun"

    def _share_anchor(self, link: Link, at: int) -> None:
        """ "B ở phía trên và C ở bên trái A": both are said of A."""
        if len(self.found.links) < 2 or self.kinds[max(at - 3, 0) : at] != ["place", "and", "noun"]:
            return
        earlier = self.found.links[-2]
        names = {(noun.name, noun.shape, noun.colour, noun.size) for noun in earlier.subjects}
        anchor = link.anchors[0]
        if earlier.place.form == link.place.form == "relation" and not earlier.anchors and not earlier.place.mutual:
            if not anchor.is_pronoun and (anchor.name, anchor.shape, anchor.colour, anchor.size) not in names:
                earlier.anchors = link.anchors

    def _word(self, kind: str, at: int) -> None:
        if kind in _ADVERBS:
            self.adverbs.add(kind)
        elif kind in ("stop", "except"):
            self.found.has_exception |= kind == "except"
            self._new_clause()
        elif kind in ("have", "is", "colon"):
            if kind == "have" and self._adds_anchor(at):
                self.joiner = "and"
            elif self._next_kind(at + 1) == "noun":
                self._open_list("is" if kind == "have" and self._only_traits_follow(at) else kind, at)
            elif kind == "colon":
                self.joiner = "comma"
        elif not self.joiner or kind in ("contrast", "or") or self.joiner == "comma":
            self.joiner = kind

    def _adds_anchor(self, at: int) -> bool:
        """ "X ở dưới Y và ngoài ra, có một Z": translated text says "and also a Z" this way."""
        is_added = self.role == "anchor" and not self.listing and self.kinds[max(at - 3, 0) : at] == _AND_ALSO
        return is_added and self.kinds[at + 2] != "place" and not self.doubts.other_way()

    def _only_traits_follow(self, at: int) -> bool:
        """ "có màu vàng" describes; "có hình vàng" lists."""
        noun = next(phrase for phrase in self.phrases[at:] if isinstance(phrase, Noun))
        return bool(self.subjects) and noun.is_adjective and not (self.asking and self.subjects[0].is_block)

    def _next_kind(self, at: int) -> str:
        while self.kinds[at] in _ADVERBS:
            at += 1
        return self.kinds[at]

    def _open_list(self, verb: str, at: int) -> None:
        """ "Khối A có ...", "Bên trái nó là ...", "Hình thứ hai là ...", "Có ..."."""
        presents = verb == "is" and self._presents(at)
        if presents:
            self.found.nouns.pop()
            self.found.topics.pop().clear()  # the places in front of it wait for a subject again
        waiting = [link for link in self.fronted if not link.subjects]
        negated = "not" in self.adverbs
        if waiting or presents:
            holders: list[Noun] = []
        elif verb == "is":
            holders = self.tail if self.role == "item" or self.joiner == "comma" else self.subjects
            holders = self.listed if self.role == "item" and "each" in self.adverbs else holders
        else:
            holders = self._holders(verb)
        form = "is" if verb == "is" and holders and not holders[0].arrangement else "has"
        link = Link(list(holders), Place(form, negated=negated), adverbs=frozenset(self.adverbs))
        self.found.links.append(link)
        self.fronted, self.listing, self.listed, self.joiner = waiting, link, link.anchors, "list"

    def _presents(self, at: int) -> bool:
        """ "Đó là một ... và một ..." lists like "có"."""
        first = next(phrase for phrase in self.phrases[at:] if isinstance(phrase, Noun))
        lists = bool(self.subjects) and self.subjects[0].is_plural and bool(first.number and first.shape)
        is_bare = self.subjects == self.found.nouns[-1:] and not self.predicated and self.role == "subject"
        return not self.asking and is_bare and (self.subjects[0].is_pronoun and (self.subjects[0].pointer or lists))

    def _holders(self, verb: str) -> list[Noun]:
        if self.tail and self.tail[-1].arrangement and not self.joiner:
            return self.tail[-1:]
        if self.asking and self.tail and self.joiner in ("", "that"):
            latest = self.found.nouns[-1]  # "hình tròn trong khối có hình vuông"
            return [latest] if latest.is_block and not latest.name else self.tail
        if self.joiner in _JOINERS and self.listing and self.listing.subjects and self.listing.place.form == "has":
            return self.listing.subjects
        if self.role == "item" and self.tail[-1].is_block:
            return self.tail[-1:]
        if self.role == "anchor" and self.tail and self.tail[-1].is_block and self.joiner in ("", "that"):
            if self.joiner == "that" or self.doubts.other_way():
                return self.tail[-1:]
        blocks = [noun for noun in self.subjects if noun.is_block or noun.is_pronoun or noun.arrangement]
        return blocks or (self.subjects if verb == "have" and not self.joiner else [])

    def _noun(self, noun: Noun, at: int) -> None:
        self.found.nouns.append(noun)
        if self.joiner == "list":
            self._item(noun)
        elif noun.is_adjective and self.tail and self._closes_description(at):
            self.found.links.append(Link(self.tail, Place("is", at=noun.at), [noun]))  # "cái ở trên màu đen"
        elif self.asking and self._is_gapped_relative(at):
            holders, self.joiner = self.tail[-1:], ""
            self._open_list("have", at)
            assert self.listing is not None
            self.listing.subjects = holders
            self._item(noun)
        elif self._is_appositive(noun, at):
            self.found.links.append(Link(self.tail[-1:], Place("is"), [noun]))
        elif any(not link.subjects for link in self.fronted) and not self._continues_anchors(noun, at):
            self._start_subjects(noun)
        elif self.role == "subject" and not self.predicated and self.joiner in ("and", "comma", "or"):
            is_closed = self.joiner == "comma" and (self.subjects[0].is_plural or self.kinds[max(at - 3, 0)] == "and")
            is_closed |= noun.is_pronoun
            is_closed |= bool(noun.name) and any(noun.name == other.name for other in self.subjects)
            is_member = self.joiner == "comma" and not (noun.is_block or self.subjects[-1].shape or self.asking)
            if noun.is_block != self.subjects[0].is_block or is_closed or (is_member and self.kinds[at + 1] == "place"):
                self._start_subjects(noun)  # "Khối A, hình tròn ..."; "Hai hình tròn, một cái ..."
            else:
                self.subjects.append(noun)
                self.tail = self.subjects
        elif self._continues_anchors(noun, at) and self.last:
            self.last.anchors.append(noun)
            self.last.either |= self.joiner == "or"
            self.tail = [noun]
        elif self.listing and self.joiner in ("and", "comma", "or") and self._continues_list(noun, at):
            self.listing.either |= self.joiner == "or"
            self._item(noun)
        else:
            self._new_clause()
            self._start_subjects(noun)

    def _closes_description(self, at: int) -> bool:
        after_place = self.role == "placed" or (self.role == "anchor" and self.found.nouns[-2].is_pronoun)
        return after_place and (not self.joiner or (self.joiner == "comma" and self.kinds[at + 1] != "place"))

    def _is_gapped_relative(self, at: int) -> bool:
        """ "hình vuông mà hình tròn chạm vào", "hình vuông được hình tròn chạm vào"."""
        follows_noun = self.joiner == "that" or (not self.joiner and self.kinds[at - 1] == "noun")
        return bool(self.tail) and follows_noun and not self.tail[-1].is_block and self.kinds[at + 1] == "place"

    def _is_appositive(self, noun: Noun, at: int) -> bool:
        """ "vật còn lại, một hình tròn nhỏ"."""
        if self.joiner != "comma" or not self.tail or not noun.shape or noun.number > 1 or self.asking:
            return False
        last = self.tail[-1]
        is_vague = not (last.shape or last.is_block or last.is_plural) and bool(last.other or last.ordinal)
        return is_vague and last is self.found.nouns[-2] and self.kinds[at + 1] in ("end", "comma", "stop")

    def _start_subjects(self, noun: Noun) -> None:
        self.subjects = self.listed = self.tail = [noun]
        self.found.topics.append(self.subjects)
        for link in self.fronted:
            link.subjects = link.subjects or self.subjects
        self.role, self.predicated, self.last = "subject", False, None

    def _item(self, noun: Noun) -> None:
        assert self.listing is not None
        first = not self.listing.anchors
        self.listing.anchors.append(noun)
        for link in self.fronted:
            if first or link.place.form == "inside" or self.role == "item":
                link.subjects = [*link.subjects, noun]
        if self.listing.place.form == "has":
            self.found.topics.append([noun])
        if self.listing.place.form == "has" and not (self.asking and self.listing.subjects):
            self.subjects = [noun]
        self.listed, self.tail, self.role, self.last = self.listing.anchors, [noun], "item", None

    def _continues_list(self, noun: Noun, at: int) -> bool:
        """ "có X và Y" goes on; "có X, khối B có ..." and "là X, cái kia là ..." do not."""
        assert self.listing is not None
        if noun.is_block != self.listing.anchors[0].is_block or self._next_kind(at + 1) in ("have", "is"):
            return False
        if (
            self.listing.place.form == "is"
            and noun.number
            and not self.listing.anchors[0].number
            and self.joiner == "comma"
        ):
            return False  # "đều nhỏ, một màu xanh, ..."
        if not self.asking and (noun.quantifier in ("all", "whole") or noun.pointer or noun.part or noun.pronoun):
            return False
        if not self._predicate_follows(at):
            return True
        if noun.number > 1 and not noun.has_traits and not noun.is_block and not self.asking:
            return False  # "..., hai hình chạm nhau" sums up
        return self.listing.place.form == "has" and (self.asking or (bool(noun.number) and not noun.is_block))

    def _continues_anchors(self, noun: Noun, at: int) -> bool:
        """ "ở trên X và Y" has two anchors; in "ở trên X và Y ở dưới Z", Y starts a clause."""
        last = self.last
        if self.role != "anchor" or not last or not last.anchors or self.joiner not in ("and", "comma", "or"):
            return False
        if noun.is_block != last.anchors[0].is_block:
            return False
        if last.place.form == "middle" and len(last.anchors) == 1 and not last.anchors[0].is_plural:
            return True
        if any(not link.subjects for link in self.fronted):
            return self.joiner != "comma" or self.kinds[at + 1] in ("and", "comma")
        if self._predicate_follows(at):
            if self.asking:
                return not (self.listing and noun.number)
            return self.joiner == "and" and self.kinds[at + 1] == "place" and self.doubts.other_way()
        if self.listing and noun.number and not noun.is_block and last.anchors[0].quantifier != "whole":
            return self.doubts.other_way()  # "có X ở trên Y và một Z": Z is more likely a further item
        return True

    def _predicate_follows(self, at: int) -> bool:
        """Whether the noun at `at`, or after a comma the list that it starts, is the subject of what follows."""
        noun = self.phrases[at]
        if isinstance(noun, Noun) and noun.predicated and not noun.number and not self.asking:
            return True
        at += 1
        while self.joiner == "comma" and self.kinds[at] == "and" and self.kinds[at + 1] == "noun":
            at += 2
        following = self.phrases[at] if at < len(self.phrases) else END
        if isinstance(following, Place) and following.form == "inside":
            return self.kinds[at + 2] in _PREDICATES
        return following.kind in _PREDICATES

    def _place(self, place: Place, at: int) -> int:
        """Link a place and its first anchor; returns the position of the last phrase used."""
        following = self.phrases[at + 1] if at + 1 < len(self.phrases) else END
        anchor = following if isinstance(following, Noun) and self._may_anchor(following, place) else None
        if not anchor and self._completes_last(place, at):
            return at
        place = self._against(place, anchor) if anchor else place
        link = Link([], place, [anchor] if anchor else [], adverbs=frozenset(self.adverbs))
        opens = self.joiner in _JOINERS or (self.joiner == "that" and anchor and anchor.is_pronoun)
        if self.subjects and opens and self._is_fronted(at, anchor):
            self._new_clause()
        if self.subjects and not any(not waiting.subjects for waiting in self.fronted):
            self._attach(link, anchor)
        elif self.last and self._describes_fronted_anchor(place, anchor):
            link.subjects = self.last.anchors[-1:]
        else:
            link.fronted = True
            self.fronted.append(link)
        self.found.links.append(link)
        if anchor:
            self.found.nouns.append(anchor)
            self._share_anchor(link, at)
        elif not place.mutual:
            self._borrow_anchor(link)
        self._move_on(link, anchor)
        return at + bool(anchor)

    def _against(self, place: Place, anchor: Noun) -> Place:
        """The sense that a place has with this anchor."""
        of_block = bool(self.tail) and self.tail[-1].is_block
        is_whole = anchor.is_plural or anchor.head in ("picture", "arrangement") or (anchor.is_block and not of_block)
        if place.form == "extreme" and self.tail and not is_whole:  # the translator's "ở trên cùng của X": on top of
            return place._replace(form="relation")
        if (
            place.form == "relation"
            and "touching" in place.relations
            and anchor.is_block
            and self.tail
            and not of_block
        ):
            sides = tuple(relation for relation in place.relations if relation in DIRECTIONS)
            return place._replace(form="edge", relations=sides) if not self.tail[-1].is_pronoun or sides else place
        return place

    def _may_anchor(self, noun: Noun, place: Place) -> bool:
        """Not in "cái ở trên màu đen" or "dưới cùng một hình vuông"; but terse "vàng ở trên đen" has an anchor."""
        if place.form in _NO_ANCHOR or place.mutual:
            return False
        if noun.is_adjective:
            return (
                place.form == "relation" and bool(self.subjects) and self.subjects[0].is_adjective and not self.fronted
            )
        return (
            place.form != "extreme"
            or place.loose
            or noun.is_block
            or noun.is_plural
            or noun.head in ("picture", "arrangement")
        )

    def _borrow_anchor(self, link: Link) -> None:
        """ "X gần Z, còn Y thì xa": far from Z."""
        earlier = self.found.links[-2] if len(self.found.links) > 1 else link
        contrasts = any(CONTRARY.get(relation) in earlier.place.relations for relation in link.place.relations)
        is_parallel = link.subjects is self.subjects and earlier.subjects is not self.subjects and not earlier.fronted
        contrasts |= (
            bool(link.subjects)
            and link.subjects[0].is_block
            and link.subjects[0].name not in (a.name for a in earlier.anchors)
        )
        if contrasts and is_parallel and earlier.place.form == link.place.form == "relation" and not link.fronted:
            link.anchors = earlier.anchors

    def _move_on(self, link: Link, anchor: Noun | None) -> None:
        form = link.place.form
        if form == "inside" and not link.fronted:
            self.predicated |= not link.place.loose and not self.asking
            return  # "X trong A" is still the same noun
        if not anchor and self.last and self.last.place.form == "middle" and self.last.anchors == link.subjects:
            return  # "giữa X ở bên trái và Y": the second end is still to come
        self.last, self.predicated = link, True
        if anchor and (link.fronted or not anchor.is_block or form in ("relation", "middle")):
            self.role, self.listed = "anchor", link.anchors
            is_aside = anchor.is_pronoun or (anchor.is_block and not any(noun.is_block for noun in link.subjects))
            self.tail = link.subjects if is_aside and link.subjects else [anchor]
        else:
            self.role, self.tail = "placed", link.subjects

    def _completes_last(self, place: Place, at: int) -> bool:
        """A relation split around its anchor: "cách X khá xa", "xa X về bên phải", "ở trên X và rất gần"."""
        last = self.last
        if not last or not last.anchors or place.form != "relation" or last.place.form != "relation" or place.mutual:
            return False
        directions = [relation for relation in place.relations if relation in DIRECTIONS]
        if directions and any(relation in DIRECTIONS for relation in last.place.relations):
            same_axis = any({way, OPPOSITE[way]} & set(last.place.relations) for way in directions)
            if same_axis or not self.joiner or self.kinds[at + 1] not in ("comma", "end", "and", "is", "stop"):
                return False
        if self.joiner and last.subjects and self.kinds[at + 1] in ("is", "have"):
            return False
        if place.negated != last.place.negated:
            self.found.links.append(Link(last.subjects, place, last.anchors, last.fronted))
            self.fronted += self.found.links[-1:] if not last.subjects else []
        else:
            last.place = last.place._replace(relations=last.place.relations + place.relations)
        return True

    def _is_fronted(self, at: int, anchor: Noun | None) -> bool:
        """After a joiner, a place opens a clause if "có" or "là" follows it: "..., bên trái nó là ..."."""
        end = at + 1
        while self.kinds[end] in ("noun", "and") or (self.kinds[end] == "place" and self.kinds[end - 1] != "comma"):
            end += 1
        place, following = self.phrases[at], self.phrases[min(at + 1, len(self.phrases) - 1)]
        if self.subjects == [Noun(self.subjects[0].at, self.subjects[0].head)] and not self.subjects[0].is_block:
            return False  # "Cái nằm trên X và chạm Y là ..."
        if not anchor and isinstance(following, Noun) and self.fronted and self.joiner != "and":
            return True  # "Đáy màu đen, giữa màu vàng"
        opens = isinstance(place, Place) and place.form in ("next", "order", "inside")
        if self.asking or (anchor and anchor.is_block and self.subjects[0].is_block and self.kinds[end] != "is"):
            return False if self.asking or self.kinds[end] != "have" else self._block_is_next(end + 1)
        if opens and (not anchor or self.kinds[at + 2] in ("noun", "comma")) and self.joiner != "and":
            return self.kinds[at + 1 + bool(anchor)] != "end" and not (anchor and self.kinds[at + 3] == "place")
        while self.kinds[end : end + 2] == ["comma", "place"] and not self.kinds[end + 2] == "is":  # ", rất gần, là"
            after = end + 2 + (self.kinds[end + 2] == "noun")
            if self.kinds[after] != "comma":
                break
            end = after
        end += self.kinds[end] == "topic" or (self.kinds[end] == "comma" and self.kinds[end + 1] == "is")
        return self.kinds[end] in ("have", "is") and self._next_kind(end + 1) == "noun"

    def _block_is_next(self, at: int) -> bool:
        phrase = self.phrases[at] if at < len(self.phrases) else END
        return isinstance(phrase, Noun) and phrase.is_block

    def _describes_fronted_anchor(self, place: Place, anchor: Noun | None) -> bool:
        """ "Trong B, nằm bên phải A, có ..."; "Phía trên hình tròn chạm đáy là ..."."""
        if not self.last or not self.last.anchors:
            return False
        if self.last.anchors[-1].is_block:
            if not anchor and not self.joiner and not self.last.anchors[-1].name:
                return place.form in ("relation", "extreme", "middle")  # "Trong khối bên trái có ..."
            return place.form == "relation" and bool(anchor and anchor.is_block) and self.joiner != "and"
        return self.joiner in ("", "that") and not self.last.anchors[-1].is_pronoun and place.form != "order"

    def _attach(self, link: Link, anchor: Noun | None) -> None:
        """Choose the subject of a place that is not fronted."""
        place, last = link.place, self.last
        plural = place.mutual or place.form in ("arrangement", "order") or link.adverbs & {"each", "respectively"}
        latest = self.found.nouns[-1]
        is_unknown_block = latest.is_block and not (latest.name or latest.pointer or latest.ordinal or self.joiner)
        compared = [old for old in self.fronted if old.place.form == "relation" and not old.place.relations]
        if compared and not anchor and place.form == "relation":  # "So với X, Y ở bên trái"
            link.subjects, link.anchors = self.tail, compared[-1].anchors
        elif is_unknown_block and place.form in ("extreme", "middle", "relation") and (not anchor or anchor.is_block):
            link.subjects = [latest]  # "trong khối ở giữa"
        elif place.form == "inside":
            placed = {noun for old in self.found.links if old.place.form == "inside" for noun in old.subjects}
            in_list = self.tail and self.tail[-1] in self.listed and not self.joiner
            link.subjects = [noun for noun in (self.listed if in_list else self.tail) if noun not in placed]
        elif plural and self.role == "item" and not self.tail[-1].is_plural:
            link.subjects = list(self.listed)
        elif plural and self.role != "item" and link.adverbs:
            link.subjects = self.subjects if not self.asking or not self.listing else self.listing.anchors[-1:]
        elif self.joiner in _JOINERS or self.joiner == "topic":
            link.subjects = self._coordinated_subjects()
        elif self.role == "anchor" and last and self.joiner != "that":
            link.subjects, link.outer = (last.subjects, None) if self.doubts.other_way() else (self.tail, last)
        elif (
            self.asking or self.joiner == "that" or (anchor and anchor.is_pronoun and self.tail[-1].number)
        ) and not plural:
            link.subjects = self.tail[-1:]
        else:
            link.subjects = self.tail
        if "each" in link.adverbs and len(link.subjects) == 1 and not link.subjects[0].is_plural and not self.asking:
            plurals = [noun for noun in self.found.nouns if noun.is_plural and not noun.is_block]
            link.subjects = plurals[-1:] or link.subjects  # "Hai hình vuông, một xanh một vàng, đều ..."
        self._mend_kinds(link, anchor)

    def _coordinated_subjects(self) -> list[Noun]:
        """ "X ở trên Y và chạm Z": the subject of the predicate before; after a comma, the clause's."""
        nearest = self.last.subjects if self.last else self.tail
        if self.asking and self.listing and self.listing.anchors and self.joiner == "contrast":
            return self.listing.anchors[-1:]
        if self.role == "item" or not self.last or nearest == self.subjects or (self.asking and self.listing):
            return nearest
        return nearest if (self.joiner == "and") != self.doubts.other_way() else self.subjects

    def _mend_kinds(self, link: Link, anchor: Noun | None) -> None:
        """In "Khối A có X và nằm bên trái B", what lies beside a block is the block."""
        if link.place.form != "relation" or not anchor or not anchor.name or not link.subjects:
            return
        if not link.subjects[0].is_block and not link.subjects[0].is_pronoun and self.joiner in _JOINERS:
            holders = self.listing.subjects if self.listing else []
            link.subjects = [noun for noun in holders if noun.is_block and noun.name != anchor.name] or link.subjects
