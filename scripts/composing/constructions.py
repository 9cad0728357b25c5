"""The constructions. Each composes one sentence on a page, or declines."""

from __future__ import annotations

from spacy_srl.records import Sentence

from ..transforms.draft import Phrase, Word, between_commas, punctuation, require, word
from ..transforms.surface import mistyped
from .page import Page, Verb, coordinated, joined
from .vocabulary import Deed, Slot

_ADVERBS = {"manner": "ARGM-MNR", "when": "ARGM-TMP", "stance": "ARGM-ADV"}
_FEELINGS = ("surprise.01", "annoy.01", "amuse.01", "impress.01", "worry.01", "please.01")
_NOTICING = ("like.01", "admire.01", "notice.01", "remember.01", "describe.01")


def _agent(page: Page) -> Phrase:
    return page.thing("someone", described=0.6) if page.chance(0.12) else page.phrase("@who")


def _doing(page: Page, tag: str, agent: Phrase | None = None) -> Verb:
    """A deed with its object. The agent stands elsewhere."""
    thing, (deed,) = page.deeds()
    verb = page.verb(deed.roleset, tag).then("ARG1", page.thing(thing))
    return verb.share("ARG0", agent) if agent else verb


def _instrument(page: Page, verb: Verb, deed: Deed) -> None:
    if deed.instrument and page.chance(0.08):
        using = page.verb("use.01", "VBG").then("ARG1", page.filler(deed.instrument))
        verb.then("ARGM-MNR", Phrase(using.words, using.head), "advcl")
    elif deed.instrument:
        verb.then(deed.instrument.role, page.filler(deed.instrument, "with"))


def _circumstances(page: Page, verb: Verb) -> None:
    for role, name, share in ("LOC", "place", 0.12), ("TMP", "time", 0.14), ("CAU", "cause", 0.03):
        if page.chance(share):
            verb.then(f"ARGM-{role}", page.phrase(f"@{name}"))


def with_phrase(page: Page) -> Sentence:
    """ "With" opens an instrument, a companion, a manner, or a part of the object."""
    kind = page.random.choices(["instrument", "part", "both", "COM", "MNR"], [8, 8, 1, 2, 2])[0]
    thing, (deed,) = page.deeds(instrument=kind in ("instrument", "both"))
    agent = _agent(page)
    verb = page.verb(deed.roleset).take("ARG0", agent)
    verb.then("ARG1", page.thing(thing, described=kind in ("part", "both")))
    if kind in ("instrument", "both"):
        _instrument(page, verb, deed)
    elif kind != "part":
        require(thing != "someone" or kind == "MNR")  # The companion could be either's.
        verb.then(f"ARGM-{kind}", page.phrase("with @companion" if kind == "COM" else "with @care"))
    _circumstances(page, verb)
    return page.finish(agent, verb)


def adverb(page: Page) -> Sentence:
    """An adverb beside a name or after an aside, where it could pass for the agent."""
    place = page.random.choices(["front", "aside", "middle", "end"], [5, 4, 1.5, 1])[0]
    manner = place == "end" or page.chance(0.85 if place == "front" else 0.5)
    name = "manner" if manner else page.random.choice(["when", "when", "stance"])
    agent, modifier = _agent(page), page.adverb(name)
    verb = _doing(page, "VBD").take("ARG0", agent).take(_ADVERBS[name], modifier, "advmod")
    if len(modifier.head.text) > 5 and page.chance(0.6 if place == "aside" else 0.15):
        modifier.head.text = mistyped(modifier.head.text, page.random)
    if place == "front":
        comma = [punctuation(",", modifier.head)] * page.chance(0.2)
        return page.finish(modifier, comma, agent, verb)
    if place == "end":
        return page.finish(agent, verb, modifier)
    if place == "middle":
        return page.finish(agent, modifier, verb)
    aside = (
        page.phrase("@pause") if page.chance(0.6) else _doing(page, "VBG", agent).marked("after")
    )
    verb.take("ARGM-TMP", aside, "advcl" if aside.head.tag == "VBG" else "obl")
    return page.finish(agent, between_commas(aside.words, aside.head), modifier, verb)


def gerund(page: Page) -> Sentence:
    """ "Ann washed the pear and sliced it before eating it": she does all three."""
    thing, deeds = page.deeds(page.random.choice([2, 3, 3]))
    agent, named = _agent(page), page.thing(thing)
    pronoun = "them" if named.head.tag == "NNS" else "it"
    pronoun = page.random.choice(["him", "her"]) if thing == "someone" else pronoun
    objects = [named, *(page.phrase(pronoun) for _ in deeds[1:])]
    fronted = page.chance(0.2)
    tags = ["VBG", *["VBD"] * (len(deeds) - 1)][:: 1 if fronted else -1]
    verbs = [
        page.verb(deed.roleset, tag).then("ARG1", target).share("ARG0", agent)
        for deed, tag, target in zip(deeds, tags, objects, strict=True)
    ]
    inner = verbs.pop(0 if fronted else -1)
    if not fronted and page.chance(0.25):
        inner = _doing(page, "VBG", agent)
    mark = page.random.choice(["after", "after", "before", "before", "while", "without"])
    role, clause = "ARGM-MNR" if mark == "without" else "ARGM-TMP", inner.marked(mark)
    agent.head.attach(verbs[0].head, "nsubj")
    if not fronted:
        verbs[-1].then(role, clause, "advcl")
        return page.finish(agent, coordinated(verbs))
    verbs[0].take(role, clause, "advcl")
    for verb in verbs[1:]:
        verb.share(role, clause)
    return page.finish(clause, punctuation(",", clause.head), agent, coordinated(verbs))


def charge(page: Page) -> Sentence:
    """ "Ann was accused of stealing a van and selling the tools": she does both."""
    roleset = page.random.choice(list(page.vocabulary.charges))
    role, deed_role, mark = page.vocabulary.charges[roleset]
    person = _agent(page)
    deeds = [_doing(page, "VBG", person) for _ in range(page.random.choice([1, 2, 2]))]
    if page.chance(0.3):
        modifier = page.adverb("manner")
        deeds[0].take("ARGM-MNR", modifier, "advmod").words.insert(0, modifier.head)
    clause = coordinated(deeds)
    clause.words.insert(0, word(mark, "IN", clause.head, "mark"))
    if page.chance(0.3):
        agent = page.phrase("@authority")
        verb = page.verb(roleset).take("ARG0", agent).then(role, person)
        return page.finish(agent, verb.then(deed_role, clause, "advcl"))
    verb = page.verb(roleset, "VBN").take(role, person, "nsubj:pass")
    auxiliary = page.verb("be.03", page.random.choice(["VBD", "VBZ"]), person)
    auxiliary.head.attach(verb.head, "aux:pass")
    return page.finish(person, auxiliary, verb.then(deed_role, clause, "advcl"))


def shared_object(page: Page) -> Sentence:
    """ "Ann washed and sliced the pear", and "Use a knife to peel and slice the pear"."""
    using = page.chance(0.5)
    thing, deeds = page.deeds(page.random.choice([1, 2, 2] if using else [2, 2, 3]), using)
    agent, target = _agent(page) if page.chance(0.6) else None, page.thing(thing)
    tag = "VBD" if agent else "VB"
    verbs = [page.verb(deed.roleset, "VB" if using else tag) for deed in deeds]
    for verb in verbs:
        verb.share("ARG1", target)
        if agent:
            verb.share("ARG0", agent)
    target.head.attach(verbs[0].head, "obj")
    rest = Phrase(joined(coordinated(verbs), target), verbs[0].head)
    if using and deeds[0].instrument:
        rest.words.insert(0, word("to", "TO", rest.head, "mark"))
        use = page.verb("use.01", tag).then("ARG1", page.filler(deeds[0].instrument))
        use.then("ARG2", rest, "advcl")
        rest = Phrase((use.share("ARG0", agent) if agent else use).words, use.head)
    if agent:
        agent.head.attach(rest.head, "nsubj")
    return page.finish(agent or [], rest)


def adjunct_relative(page: Page) -> Sentence:
    """ "The way in which Ann sliced the pear", "the room where" and "the day when"."""
    (kind,) = page.random.choices(["way", "site", "occasion"], [4, 1, 1])
    noun, agent = page.phrase(f"@{kind}"), _agent(page)
    plain = noun.head.text in ("way", "manner", "fashion")
    role, links = {
        "way": ("ARGM-MNR", ["in which"] * 5 + ["that", ""] if plain else ["with which"]),
        "site": ("ARGM-LOC", ["in which", "where"]),
        "occasion": ("ARGM-TMP", ["on which", "when"]),
    }[kind]
    inner = _doing(page, "VBD").take("ARG0", agent).share(role, noun)
    inner.head.attach(noun.head, "acl:relcl")
    link = page.phrase(text) if (text := page.random.choice(links)) else None
    if link:
        is_adverb = text in ("where", "when")
        link.head.tag = "WRB" if is_adverb else "WDT"
        inner.take(f"R-{role}", link, "advmod" if is_adverb else "obl")
    whole, other = Phrase(joined(noun, link or [], agent, inner), noun.head), page.phrase("@who")
    if kind == "way" and page.chance(0.6):
        verb = page.verb(page.random.choice(_FEELINGS)).take("ARG0", whole)
        return page.finish(whole, verb.then("ARG1", other))
    verb = page.verb(page.random.choice(_NOTICING)).take("ARG0", other)
    return page.finish(other, verb.then("ARG1", whole))


def infinitival_relative(page: Page) -> Sentence:
    """ "Ann found a pear for Bo to slice", and "Ann had a pear to slice"."""
    thing, (deed,) = page.deeds()
    agent, noun = page.phrase("@who"), page.phrase(f"a @{thing}")
    inner = page.verb(deed.roleset, "VB").share("ARG1", noun)
    inner.head.attach(noun.head, "acl")
    clause, roleset = inner.marked("to").words, "have.03"
    if page.chance(0.65):
        doer = page.phrase("@who")
        inner.take("ARG0", doer)
        clause = joined(word("for", "IN", inner.head, "mark"), doer, clause)
        roleset = page.random.choice(["bring.01", "find.01", "choose.01", "buy.01", "have.03"])
    else:
        inner.share("ARG0", agent)
    verb = page.verb(roleset).take("ARG0", agent)
    return page.finish(agent, verb.then("ARG1", Phrase(joined(noun, clause), noun.head)))


def duration(page: Page) -> Sentence:
    """ "It took Ann all day to paint the shed". The time is what is taken, and no adjunct."""
    agent, span, draw = page.phrase("@who", "@who", "@people"), page.phrase("@span"), page.random
    (style,) = draw.choices(["it", "nobody", "subject", "spend"], [6, 1, 1, 2])
    if style == "spend":
        deed = _doing(page, "VBG", agent)
        verb = page.verb("spend.02").take("ARG0", agent).then("ARG1", span)
        return page.finish(agent, verb.then("ARG2", Phrase(deed.words, deed.head), "xcomp"))
    deed = _doing(page, "VB", None if style == "nobody" else agent)
    verb = page.verb("take.10", draw.choice(["VBD", "VBD", "VBD", "VBZ"]))
    opening: Phrase | Word = word("it", "PRP", verb.head, "expl")
    if style == "subject":
        require(verb.head.tag == "VBD")
        verb.take("ARG2", opening := agent)
    elif style == "it":
        verb.then("ARG2", agent, "iobj")
    verb.then("ARG1", span).then(
        "ARG0", deed.marked("to"), "xcomp" if style == "subject" else "csubj"
    )
    return page.finish(opening, verb)


def duty(page: Page) -> Sentence:
    """A party, a modal and a negation that hold for every item of a list."""
    draw, party = page.random, page.phrase("@party")
    verbs = [page.verb(r, "VB") for r in draw.sample(page.vocabulary.duties, draw.randint(1, 4))]
    first = verbs[0].head
    party.head.attach(first, "nsubj")
    shared = {
        "ARGM-MOD": word(draw.choice(["shall", "shall", "must", "may", "will"]), "MD", first, "aux")
    }
    if page.chance(0.65):
        shared["ARGM-NEG"] = word("not", "RB", first, "advmod")
    for verb in verbs:
        verb.share("ARG0", party)
        for role, item in shared.items():
            verb.share(role, Phrase([item], item))
    opening, conjunction = joined(party, *shared.values()), "or" if len(shared) > 1 else "and"
    if page.chance(0.5):
        for verb in verbs:
            verb.then("ARG1", page.phrase("@asset"))
        return page.finish(opening, punctuation(":", first, ":"), _items(page, verbs, conjunction))
    target = coordinated(
        [page.phrase("@asset") for _ in range(draw.choice([1, 1, 2, 3]))], conjunction
    )
    target.head.attach(first, "obj")
    proviso = _proviso(page, first) if page.chance(0.6) else None
    for verb in verbs:
        verb.share("ARG1", target)
        if proviso:
            verb.share("ARGM-ADV", proviso)
    closing = joined(punctuation(",", first), proviso) if proviso else []
    return page.finish(opening, coordinated(verbs, conjunction), target, closing)


def _items(page: Page, verbs: list[Verb], conjunction: str) -> list[Word]:
    labels = page.random.choice(["a b c d e f", "a b c d e f", "i ii iii iv v vi", "1 2 3 4 5 6"])
    start = page.random.randrange(6) if len(verbs) == 1 else 0
    words: list[Word] = []
    for verb, text in zip(verbs, labels.split()[start:], strict=False):
        if words:
            verb.head.attach(verbs[0].head, "conj")
            words.append(punctuation(";", verb.head))
            if verb is verbs[-1] and page.chance(0.6):
                words.append(word(conjunction, "CC", verb.head, "cc"))
        label = word(text, "LS", verb.head, "discourse")
        words += joined(punctuation("(", label), label, punctuation(")", label), verb)
    return words


def _proviso(page: Page, governor: Word) -> Phrase:
    if page.chance(0.5):
        phrase = page.phrase("@proviso")
        phrase.head.attach(governor, "obl")
        return phrase
    verb = page.verb(page.random.choice(["require.01", "permit.01", "allow.01"]), "VBN")
    phrase = verb.then("ARG0", page.phrase("by @rule"), "obl:agent").marked("as")
    phrase.words.insert(0, word("except", "IN", verb.head, "mark"))
    verb.head.attach(governor, "advcl")
    return phrase


def patterned(section: str, page: Page) -> Sentence:
    """A clause from one section of the verbs' file."""
    groups, terse = page.vocabulary.patterns[section], section == "terse"
    (group,) = page.random.choices(groups, [len(group) ** 0.5 for group in groups])
    roleset, (first, *slots) = page.random.choice(group)

    def filled(slot: Slot) -> Phrase:
        phrase = page.filler(slot)
        if terse and (phrase.head.tag == "NN" or (phrase.head.tag == "NNS" and page.chance(0.3))):
            phrase.words.insert(0, word("the", "DT", phrase.head, "det"))
        return phrase

    subject = filled(first)
    verb = page.verb(roleset, "VBZ" if terse else "VBD", subject).take(first.role, subject)
    for slot in slots:
        if not slot.optional or page.chance(0.45):
            verb.then(slot.role, filled(slot))
    if not terse and page.chance(0.25):
        verb.then("ARGM-TMP", page.phrase("@time"))
    return page.finish(subject, verb)
