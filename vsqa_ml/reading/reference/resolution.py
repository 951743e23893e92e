"""A noun's candidates, and what choosing one does to the reading."""

from collections.abc import Iterable

from vsqa_ml.reading.meaning import ARRANGEMENTS, EVERYDAY, Noun
from vsqa_ml.reading.reference.candidates import singular
from vsqa_ml.reading.reference.context import Candidate, Context
from vsqa_ml.reading.reference.discourse import Arrangement, Discourse, Entities, Referent, compare, fits
from vsqa_ml.reading.reference.plan import Referring
from vsqa_ml.reading.reference.plurals import plural
from vsqa_ml.reading.reference.positions import follow_on
from vsqa_ml.reading.scene import OPPOSITE, SIZES


def candidates(context: Context) -> Iterable[Candidate]:
    noun, state = context.noun, context.state
    if noun.head == "picture":
        return [Candidate(("picture is placed",) * bool(context.referring.link and context.referring.role == "ground"))]
    if equated := _equated(context):
        return [equated]
    if noun.name:
        known = [index for index, entity in enumerate(state.entities) if entity.name == noun.name]
        return (
            [Candidate(("listed twice",) * (known[0] in context.listed), (known[0],))] if known else singular(context)
        )
    if context.determiner == "no":
        objects = state.peers(context.block) if context.block >= 0 and not noun.is_block else []
        return [Candidate((), tuple(i for i in objects if fits(state.entities[i], noun)))]
    if noun.head in ARRANGEMENTS and (context.homes or (context.block >= 0 and not noun.is_plural)):
        return [Candidate((), context.homes or (context.block,))]  # a tower stands for the block that it fills
    if context.determiner == "zero":
        return _left_out(context)
    return plural(context) if noun.is_plural or noun.quantifier == "half" else singular(context)


def _equated(context: Context) -> Candidate | None:
    """After "là" or in apposition, a noun means the subject, or its next members."""
    state, referring, noun = context.state, context.referring, context.noun
    link = referring.link
    subject = state.of(link.figures) if link and link.place.form == "is" else ()
    if not subject or state.entities[subject[0]].is_block not in context.sorts:
        return None
    taken = state.of(tuple(at for at in referring.siblings if at != referring.at))
    free = [index for index in subject if index not in taken]
    free.sort(key=lambda index: _misfit(state, index, context))
    is_whole = len(referring.siblings) == 1 and noun.number != 1 and not noun.name
    count = len(free) if is_whole or (noun.is_plural and not noun.number) else noun.number or 1
    if not free or count > len(free):
        return None
    matches = [compare(state.entities[index], noun) for index in free[:count]]
    if link and link.place.negated:
        return Candidate(
            ("equated", *["equated with a wrong trait"] * any(not (c or a) and s for s, c, a in matches)),
            tuple(free[:count]),
        )
    features = ("equated with a wrong trait",) * max(_misfit(state, index, context) for index in free[:count])
    features += ("equated with a known trait",) * min(shared for shared, _, _ in matches)
    return Candidate(("equated", *features), tuple(free[:count]))


def _misfit(state: Discourse, index: int, context: Context) -> int:
    entity, name = state.entities[index], context.noun.name
    holder = next((at for at, other in enumerate(state.entities) if other.name == name), index) if name else index
    return compare(entity, context.noun)[1] + 2 * (holder != index or (bool(name) and entity.name not in ("", name)))


def _left_out(context: Context) -> list[Candidate]:
    """A missing ground is something that the sentence or the story has just named, or nothing at all."""
    state, link = context.state, context.referring.link
    figures = (state.of(link.figures) if link.figures else state.topic()) if link else ()
    if not link or not figures or not link.place.relations and link.place.form == "relation":
        return [Candidate(())]
    figure = state.entities[figures[0]]
    manner = ("fronted " if "fronted" in link.marks else "restrictive " if "restrictive" in link.marks else "") + (
        "side" if link.place.relations and OPPOSITE.keys() >= set(link.place.relations) else "tie"
    )
    offers: dict[Entities, list[str]] = {}
    for why, nouns in link.antecedents:
        offers.setdefault(state.of(nouns), []).append(why)
    earlier = [m for m in reversed(state.mentions) if m.sentence < state.sentence and m.entities != figures]
    earlier = [m for m in earlier if state.entities[m.entities[0]].is_block == figure.is_block]
    subjects = [mention for mention in earlier if mention.is_subject]
    groups = [group.members for group in reversed(state.groups) if set(figures) < set(group.members)]
    placed = [said for said in reversed(state.statements) if said.place.form == "relation"]
    contrary = {OPPOSITE.get(way) for way in link.place.relations}
    answered = [
        said
        for said in placed[:2]
        if (said.figures != figures or state.is_correcting) and contrary.intersection(said.place.relations)
    ]
    for why, found in (
        ("last named", [mention.entities for mention in earlier]),
        ("last subject", [mention.entities for mention in subjects]),
        ("last ground", [said.grounds for said in placed]),
        (
            "figure of the same way",
            [said.figures for said in placed[:1] if said.place.relations == link.place.relations],
        ),
        ("ground of its contrary", [said.grounds for said in answered]),
        (
            "partner" if state.groups[-1:] and state.groups[-1].sentence == state.sentence else "old partner",
            [tuple(set(members) - set(figures)) for members in groups if len(members) == len(figures) + 1],
        ),
    ):
        offers.setdefault(found[0] if found else (), []).append(why)
    usable = [
        (entities, reasons)
        for entities, reasons in offers.items()
        if entities and set(entities).isdisjoint(figures) and state.entities[entities[0]].is_block == figure.is_block
    ]
    chosen = [
        Candidate((f"{manner} is against the {reasons[0]}", *(f"gap is {why}" for why in reasons)), entities)
        for entities, reasons in usable
    ]
    return [*chosen, Candidate((f"{manner} is absolute", f"{manner} of {len(figures[:2])} is absolute"))]


def choose(state: Discourse, context: Context, candidate: Candidate) -> None:
    referring, noun = context.referring, context.noun
    entities = candidate.entities or _made(state, context, candidate)
    state.found[referring.at] = entities
    state.note(candidate.features, noun, entities)
    if candidate.is_general:
        state.defaults += tuple((block, noun) for block in context.homes or (context.block,))
    if context.determiner == "no" and not referring.is_linked and not (noun.colour and noun.size):
        for index in state.peers(context.block) if context.block >= 0 else ():  # "không cái nào màu đen"
            state.deny(index, noun if noun.shape in ("", state.entities[index].shape) else Noun())
    if not entities or context.determiner in ("no", "zero"):
        return
    noun = noun._replace(variants=()) if "either" in noun.marks else noun  # "màu đỏ hoặc vàng" tells neither
    is_denied = bool(referring.link and referring.link.place.form == "is" and referring.link.place.negated)
    for index, variant in zip(entities, noun.variants or (noun,) * len(entities), strict=False):
        if not is_denied:
            state.describe(index, variant.with_traits_of(noun) if noun.variants else noun, state.is_correcting)
    if len(entities) == 1:
        _single_out(state, entities[0], referring)
    else:
        _keep_together(state, entities, candidate)
    if noun.head in ARRANGEMENTS:
        state.arrangements += tuple(Arrangement(noun.head, block, (), state.sentence) for block in entities)
        state.defaults += tuple((block, noun) for block in entities if noun.has_traits)
    if referring.is_empty:
        state.may_be_empty |= {*entities}
    if referring.is_next:
        follow_on(state, entities)
    _attend(state, referring, entities)


def _made(state: Discourse, context: Context, candidate: Candidate) -> Entities:
    noun, referring = context.noun, context.referring
    is_assumed = context.determiner in ("definite", "pointer") and referring.role != "introduced"
    is_singled_out = candidate.new == 1 and (candidate.is_block or noun.has_traits)
    made = Referent(candidate.is_block, sentence=state.sentence, is_singled_out=is_singled_out, is_assumed=is_assumed)
    made = made._replace(is_everyday=not noun.marks.isdisjoint(EVERYDAY), is_housed=context.is_placed)
    if not candidate.new or candidate.is_block:
        return state.add(made, candidate.new) if candidate.new else ()
    if "elliptical" in noun.marks and (noun.has_traits or not noun.head):  # "một hình vuông đen và một cái vàng"
        shapes = [usual.shape for block, usual in state.defaults if block == context.block]
        earlier = [mention for mention in state.mentions if noun.has_traits or mention.sentence == state.sentence]
        shapes += [state.entities[mention.entities[-1]].shape for mention in reversed(earlier)]
        made = made._replace(shape=noun.shape or next(filter(None, shapes), ""))
    if noun.other == "twin":  # "bản sao của nó"
        models = (state.entities[mention.entities[-1]] for mention in reversed(state.mentions))
        model = next((each for each in models if not each.is_block and not compare(each, noun)[1]), made)
        made = made._replace(shape=model.shape, colour=model.colour, size=model.size)
    homes = (candidate.homes or context.homes or (context.block,)) * (1 + (referring.is_paired and candidate.new == 1))
    if context.is_total:
        homes, made = homes[-1:], made._replace(is_housed=False)
    batches = [state.add(made._replace(block=home), candidate.new) for home in homes]  # "mỗi khối có hai hình"
    for batch in batches if len(batches) > 1 and candidate.new > 1 else ():
        state.group(batch, "numeral")
    return sum(batches, ())


def _single_out(state: Discourse, index: int, referring: Referring) -> None:
    entity, noun = state.entities[index], referring.noun
    is_taken = bool(noun.name) and any(other.name == noun.name for other in state.entities)
    name = entity.name or (noun.name if entity.is_block and not is_taken else "")
    ordinal = entity.ordinal or (max(noun.ordinal, 0) if not entity.is_block else 0)
    is_assumed = entity.is_assumed and not noun.number
    is_singled_out = (
        entity.is_singled_out or entity.sentence < state.sentence or bool(name) or noun.has_traits or noun.part
    )
    is_singled_out |= referring.role != "introduced"
    if (name, ordinal, is_singled_out, is_assumed) != (
        entity.name,
        entity.ordinal,
        entity.is_singled_out,
        entity.is_assumed,
    ):
        state.change(index, name=name, ordinal=ordinal, is_singled_out=is_singled_out, is_assumed=is_assumed)
    for group in [group for group in state.groups if index in group.members and group.origin != "pair"][-1:]:
        for peer in group.members if noun.degree in SIZES else ():  # "hình vuông to nhất"
            if peer != index and noun.shape in ("", state.entities[peer].shape):
                state.state("larger", *((index, peer) if noun.degree == "large" else (peer, index)))
    if referring.determiner in ("turn", "ordinal"):  # its counterpart will count in the same group
        size = (2,) if referring.determiner == "turn" else range(2, 99)
        for group in [group for group in state.groups if index in group.members and len(group.members) in size][-1:]:
            state.group(group.members, group.origin)


def _keep_together(state: Discourse, entities: Entities, candidate: Candidate) -> None:
    """Part of a group stays open to "một trong số đó", but is no longer among what is left of the whole."""
    state.group(entities, "numeral" if candidate.new else "list")
    if "equated" in candidate.features or any(feature.endswith(" members") for feature in candidate.features):
        for index in entities:
            state.change(index, narrowed=state.entities[index].narrowed + 1)


def _attend(state: Discourse, referring: Referring, entities: Entities) -> None:
    link = referring.link
    is_news = referring.role == "introduced" and not (link and link.place.form == "is" and link.figures)
    is_subject = referring.role == "subject" or (is_news and not (link and link.figures))
    state.mention(entities, is_subject)
    whole = state.of(referring.siblings)
    if len(referring.siblings) > 1 and referring.at == referring.siblings[-1] and len(whole) > 1:
        state.group(whole, "list")
    is_fronted = bool(link and "fronted" in link.marks)
    if state.entities[entities[0]].is_block:
        is_entered = referring.role == "place" or (is_fronted and link is not None and link.place.form != "relation")
        is_aside = referring.role == "subject" and not referring.is_home and _has_empty_topic(state, entities[0])
        if len(entities) == 1 and (referring.role in ("subject", "introduced") or is_entered) and not is_aside:
            state.focus = entities[0]
    elif referring.role != "ground" or is_fronted:
        state.focus = state.entities[entities[-1]].block if state.entities[entities[-1]].block >= 0 else state.focus


def _has_empty_topic(state: Discourse, block: int) -> bool:
    """ "Khối B, với A ở bên phải, ...": the sentence is still about B."""
    own = (m.entities for m in state.mentions if m.sentence == state.sentence and m.is_subject)
    return next(own, ()) == (state.focus,) and state.focus != block and not state.peers(state.focus)
