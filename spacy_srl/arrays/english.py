"""The forms and spellings of an English lemma, which the lexicon learns when its words are English.

Where spelling alone cannot tell ("traveled" or "travelled"), both forms are given: a form that
nobody writes costs little, but a missing one leaves its word without a roleset.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator


def _table(text: str) -> dict[str, list[str]]:
    return {lemma: forms for lemma, *forms in map(str.split, text.split(","))}


# Every past tense and participle, so a verb that may also be regular lists that form too.
_PAST = _table("""
    abide abode abided, alight alit alighted, babysit babysat, bear bore born borne, beat beaten,
    begin began begun, bend bent, bereave bereft bereaved, beseech besought beseeched, bet betted,
    bid bade bidden, bind bound, bite bit bitten, bleed bled, bless blest blessed, blow blew blown,
    break broke broken, breed bred, bring brought, build built, burn burnt burned, burst,
    buy bought, cast, catch caught, chide chid chidden chided, choose chose chosen,
    cleave cleft clove cloven cleaved, cling clung, clothe clad clothed, come came, cost costed,
    creep crept creeped, cut, deal dealt, dig dug, dive dove dived, do did done, draw drew drawn,
    dream dreamt dreamed, drink drank drunk, drive drove driven, dwell dwelt dwelled, eat ate eaten,
    fall fell fallen, feed fed, feel felt, fight fought, find found, fit fitted, flee fled,
    fling flung, fly flew flown flied, forsake forsook forsaken, freeze froze frozen,
    get got gotten, gild gilt gilded, gird girt girded, give gave given, go went gone,
    grind ground grinded, grow grew grown, hang hung hanged, hear heard, heave hove heaved,
    hew hewn hewed, hide hid hidden, hit, hold held, hurt, keep kept, kneel knelt kneeled,
    knit knitted, know knew known, lade laden laded, lay laid, lead led leaded, lean leant leaned,
    leap leapt leaped, learn learnt learned, leave left, lend lent, let, lie lay lain lied,
    light lit lighted, lose lost, make made, mean meant, meet met, mow mown mowed,
    partake partook partaken, pay paid payed, plead pled pleaded, prove proven proved, put,
    quit quitted, read, rend rent, rid ridded, ride rode ridden, ring rang rung ringed,
    rise rose risen, run ran, saw sawn sawed, say said, see saw seen, seek sought, sell sold,
    send sent, set, sew sewn sewed, shake shook shaken, shave shaven shaved, shear shorn sheared,
    shed, shine shone shined, shit shat shitted, shoe shod shoed, shoot shot, show shown showed,
    shrink shrank shrunk shrunken, shut, sing sang sung, sink sank sunk sunken, sit sat,
    slay slew slain slayed, sleep slept, slide slid, sling slung, slink slunk slinked, slit,
    smell smelt smelled, smite smote smitten, sneak snuck sneaked, sow sown sowed,
    speak spoke spoken, speed sped speeded, spell spelt spelled, spend spent, spill spilt spilled,
    spin spun, spit spat spitted, split, spoil spoilt spoiled, spread, spring sprang sprung,
    stand stood, stave stove staved, steal stole stolen, stick stuck, sting stung,
    stink stank stunk, strew strewn strewed, stride strode stridden, strike struck stricken,
    string strung, strive strove striven strived, swear swore sworn, sweat sweated, sweep swept,
    swell swollen swelled, swim swam swum, swing swung, take took taken, teach taught,
    tear tore torn teared, tell told, think thought, thrive throve thrived, throw threw thrown,
    thrust, tread trod trodden treaded, wake woke woken waked, wear wore worn,
    weave wove woven weaved, wed wedded, weep wept, wet wetted, win won, wind wound winded,
    wreak wrought wreaked, wring wrung, write wrote written
""")
# Verbs whose present tense is irregular too, with all their forms.
_VERBS = _table("""
    be am is are was were been being 'm 's 're ’m ’s ’re, have has had having 've 's 'd ’ve ’s ’d
""")
_DEGREES = _table("""
    bad worse worst, far farther farthest further furthest, good better best, ill worse worst,
    well better best
""")
_PLURALS = (
    *(("is", "es"), ("um", "a"), ("us", "i"), ("ex", "ices"), ("ix", "ices"), ("man", "men")),
    *(("lf", "lves"), ("ife", "ives"), ("af", "aves"), ("ief", "ieves"), ("oma", "omata")),
)
_PREFIXES = re.compile("a|(?:be|co|de|dis|en|fore?|in|inter|mis|out|over|pre|re|un|under|up|with)+")
_CLOSED = re.compile(r"(?:[^aeiou]|qu|^)[aeiou][bdfgklmnprstvz]$")  # may double its last letter
_STRESSED = re.compile(
    r"(?:(?<!li)(?<!vo)mit|(?:[en]|ans)fer|cur|pel|trol|qui[pt]|gret|abhor|deter)$"
)
_BRITISH = tuple(
    (re.compile(american), british)
    for american, british in (
        (r"(?<=...)([iy])z(?=e|ing|ation|able)", r"\1s"),
        (r"(arm|behavi|clam|col|endeav|fav|flav|harb|hon|hum|lab|neighb|rum|sav)or", r"\1our"),
        (r"(cent|calib|fib)er$", r"\1re"),
        (r"(defen|offen|licen|preten)se$", r"\1ce"),
        (r"(catal|dial)og$", r"\1ogue"),
        (r"(fulfi|enro|insti|disti|enthra|appa|insta)ll(?=$|ment)", r"\1l"),
        (r"(judg|acknowledg|abridg)ment", r"\1ement"),
        (r"^(s?m)ol(?=[dt])", r"\1oul"),
        (r"^practice$", "practise"),
        (r"program$", "programme"),
        (r"maneuver$", "manoeuvre"),
        (r"plow", "plough"),
        (r"^skeptic", "sceptic"),
        (r"^(h|an)e(?=mo|sthe)", r"\1ae"),
    )
)
# With a hyphen these are other verbs: to re-sign is not to resign.
_SOLID = re.compile(
    "re(?:bound|call|coil|collect|count|cover|create|dress|form|fuse|lay|lease|lie|mark|pair"
    "|place|pose|present|press|prove|search|serve|side|sign|solve|sort|store|strain|treat|turn)"
)


def spellings(lemma: str, known: Container[str]) -> Iterator[str]:
    """Other ways to write the lemma: the British one, and with or without a hyphen."""
    for pattern, british in _BRITISH:
        if pattern.search(lemma):
            yield pattern.sub(british, lemma)
    if _SOLID.fullmatch(lemma.replace("-", "")):
        return
    if "-" in lemma.strip("-"):
        yield lemma.replace("-", "")
    elif (parts := re.fullmatch("(re|co|pre)(.{3,})", lemma)) and parts[2] in known:
        yield f"{parts[1]}-{parts[2]}"


def inflections(lemma: str, kind: str, known: Container[str]) -> list[str]:
    """The lemma's other forms. ``known`` holds the lemmas that a compound may be made of."""
    if not re.fullmatch("[a-z][a-z-]*[a-z]", lemma):
        return []
    if kind == "noun":
        odd = [lemma[: -len(one)] + many for one, many in _PLURALS if lemma.endswith(one)]
        return _with_s(lemma) + (odd if len(lemma) > 3 else [])
    if kind == "adjective":
        if lemma in _DEGREES:
            return _DEGREES[lemma]
        graded = _syllables(lemma.removesuffix("e").removesuffix("y").removesuffix("ow")) == 1
        graded &= not lemma.endswith(("ed", "ing"))
        return _suffixed(lemma, "er", known) + _suffixed(lemma, "est", known) if graded else []
    if lemma in _VERBS:
        return _VERBS[lemma]
    forms = _with_s(lemma) + _suffixed(lemma, "ing", known)
    if lemma in _PAST:
        return forms + _PAST[lemma]
    for head, tail in _compounds(lemma, known):
        forms += [head + past for past in _PAST.get(tail, ())]
    return forms + _suffixed(lemma, "ed", known)


def _syllables(word: str) -> int:
    return len(re.findall("[aeiou]+|(?<=[^aeiou])y", word))


def _compounds(lemma: str, known: Container[str]) -> Iterator[tuple[str, str]]:
    for cut in range(1, len(lemma) - 1):
        head, tail = lemma[:cut], lemma[cut:]
        if (tail in _PAST or (len(tail) > 2 and tail in known)) and (
            _PREFIXES.fullmatch(head) or head[-1] == "-" or (cut > 2 and head in known)
        ):
            yield head, tail


def _with_s(lemma: str) -> list[str]:
    if re.search("[^aeiou]y$", lemma):
        return [lemma[:-1] + "ies"]
    if re.search("(?:[sxz]|[cs]h)$", lemma):
        return [lemma + "es", *([lemma + lemma[-1] + "es"] if _CLOSED.search(lemma) else [])]
    return [lemma + "s", *([lemma + "es"] if re.search("[^aeiou]o$", lemma) else [])]


def _suffixed(lemma: str, suffix: str, known: Container[str]) -> list[str]:
    """The lemma with a suffix that starts with a vowel."""
    if lemma.endswith("e"):
        if suffix != "ing":
            return [lemma[:-1] + suffix]
        if lemma.endswith("ie"):
            return [lemma[:-2] + "ying"]
        if lemma.endswith(("ee", "oe", "ye")) or lemma == "singe":
            return [lemma + suffix]
        either = lemma in ("age", "binge", "cue", "glue", "queue", "route", "tinge")
        return [lemma[:-1] + suffix, *([lemma + suffix] if either else [])]
    if suffix != "ing" and re.search("[^aeiou]y$", lemma):
        return [lemma[:-1] + "i" + suffix]
    if re.search("[aeiou]c$", lemma):
        return [lemma + "k" + suffix]
    plain, doubled = lemma + suffix, lemma + lemma[-1] + suffix
    if not _CLOSED.search(lemma):
        return [plain, doubled] if re.search("[iu][ae]l$", lemma) else [plain]
    # Only a stressed last syllable doubles, and the spelling shows the stress of few words.
    if _syllables(lemma) == 1 and not lemma.endswith("s"):
        return [doubled]
    if _STRESSED.search(lemma) or lemma.endswith(("b", "g", "ap", "bed", "ysit")):
        return [doubled]
    if any(_syllables(tail) == 1 for _, tail in _compounds(lemma, known)):
        return [doubled, plain] if re.search("(?:[ls]|[eo][nr]|[ei]t)$", lemma) else [doubled]
    return [plain, doubled] if re.search("(?:[lps]|a[mt]|fit)$", lemma) else [plain]
