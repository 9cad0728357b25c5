"""Whether the full stop after an English abbreviation also ends the sentence."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

COMMON_WORDS = Path(__file__).parent.parent / "data" / "common-words.txt"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The sets hold words without their last stop. One that is listed in lower case matches in any case.
# These need something after them.
_LEADING = _words("""
    mr mrs messrs mme mlle e.g eg i.e ie cf viz v vs a.k.a aka incl excl esp w.r.t p.s p.p.s n.b p.o
""")
# These come before a name or an amount.
_TITLES = _words("""
    dr drs prof profs Ms Mx sgt lt lieut Col Gen Maj capt cpt cpl pvt pfc Spc cmdr cdr Adm brig Ens
    Det insp supt Const Ofc gov govs Sen Sens Rep Reps pres amb Atty Adv Sec secy treas Hon rt Rev
    revd Fr msgr Br asst assoc Exec Dir Mgr Sra Sta Ste St mt mts Ft Pt approx appx ca natl nat'l
    intl int'l univ
""")
# These stand inside a citation or a date, and many are names as well.
_CITED = _words("""
    Nat Am Amer Inst Acad Soc Proc Sci Med Biol Chem Phys Psychol Econ Eng Res Ann Lett Mol Clin
    Appl Comput Geophys Physiol Immunol Microbiol Neurosci Ecol Environ Math Trans Conf Int Eur Stat
    Stats Supp Suppl Cir Ct App Fed Civ Crim Evid Vet Cong Sess Pub Reg Regs Dist Div Sup Super Ch
    Cl Op Compl Mot Tr Decl Aff Pl Def Resp Pet Admin Bankr Harv Comm Cmty Educ Mfg Mktg Sys Pac
    Tech Rec Cnty Mut Ins Bd Dep't Ass'n Gov't Comm'n Ry Id id ibid Mon Tue Tues Wed Thu Thur Thurs
    Fri Sat Sun
""")
_STATES = _words("""
    Ala Ariz Ark Cal Calif Colo Conn Del Fla Ga Ill Ind Kan Kans Ky La Md Mass Mich Minn Miss Mo
    Mont Neb Nebr Nev Okla Ore Pa Penn Tenn Tex Va Vt Wash Wis Wisc Wyo Ont Que
    D.C N.C N.D N.H N.J N.M N.Y R.I S.C S.D W.Va
""")
# These end a name, so another name after them starts a sentence.
_CLOSING = _words("inc corp Co Cos ltd plc jr sr esq al Ave blvd Rd Ln")
# These are words too, or come only before a number.
_NUMBERED = _words("""
    no nos nr num fig figs tab tbl eq eqs eqn eqns ref refs art arts sec secs sect ch chap chaps
    para paras par pt pts p pp pg vol vols ed app ex exh cl subd subds subsec sched amend reg rev
    ver ext tel apt rm ste fl op est max min thm lem prop def alg exp ser tit fn n c b d r l ll stat
    jan feb mar apr jun jul aug sep sept oct nov dec rs
""")
# These come before a letter too.
_LETTERED = _words("App Appx Ex Exh Fig Pt Sch Sched Sect Subd Subsec Tab Tbl")
# These may end a sentence, but a name as often goes on after them.
_TRAILING = _words("""
    bros pty dept govt assn hwy bldg Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec tsp tbsp tbs
    oz lb lbs qt gal pkg doz fl sq cu sp spp subsp var cv ed eds seq cit cert rel maj opn illus Ph.D
    avg est misc orig resp abbr pers comm ea
""")
# After these, any capital starts a sentence.
_FINAL = _words("etc min mins sec secs hr hrs yr yrs wk wks mo mos ft yd mi deg temp wt ff max")
# As nouns, these need "the" before them.
_COUNTRIES = _words("U.S U.S.A U.K U.N E.U U.A.E U.S.S.R H.K N.Z")
# Words that often follow those in a name, and a word that cannot be a sentence's subject.
_TERM = re.compile(
    r"(?:Dollar|Pound|Borrower|Holder|Person|Subsidiar(?:y|ie)|Treasur(?:y|ie)|Patent|Government"
    r"|Federal|Military|Open|Route|Circuit)s?\b"
    r"|[A-Z][a-z]+(?<!ly)(?<!ing)(?:[.;)?]|$|,? (?:unless|which|who|until|except|per|shall)\b)"
)
_TIMES = _words("a.m p.m")
_AFTER_TIMES = re.compile(
    r"\(?(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:day)?s?|[A-Z]{1,3}T|UTC"
    r"|Eastern|Central|Mountain|Pacific|[A-Z]\w+ (?:[Tt]ime|\d\d?)|[A-Z][a-z]{2,3}\. \d\d?)\b"
)
# A letter after one of these is a label, and not somebody's initial.
_LABELS = _words("""
    vitamin hepatitis plan point appendix annex exhibit schedule group type class grade option part
    phase series section table figure model panel site size block building gate room war title °
    am was is than do did
""")
ABBREVIATIONS = _LEADING.union(_TITLES, _CITED, _STATES, _CLOSING, _NUMBERED, _TRAILING, _FINAL)

FUNCTION_WORDS = _words("""
    a an the this that these those my your his her its our their some any each every both another
    about above across after against along among around as at before behind below between by despite
    during for from in into like near of on onto over per since than through to toward towards under
    until upon via with within without and but or nor because if unless although though while when
    where whether which who whom whose is are was were be been has have had would could should must
""")
_OPENERS = FUNCTION_WORDS | _words("""
    it he she we they you there here what why how then now however also yet so thus therefore still
    instead meanwhile finally later next all most many no not nobody none nothing everyone please
    see such one do does did can other only once today yesterday
""")

_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|(?:[A-Z][a-z]{0,4}\.)+[A-Z][a-z]{0,3}")
_NO_VOWEL = re.compile(r"[B-DF-HJ-NP-TV-Zb-df-hj-np-tv-z][b-df-hj-np-tv-xz]{1,4}")
_NUMBER = re.compile(r"[(\[#$€£§¶]?\s?(?:\d|[A-Z]{1,3}[-.]?\d|[IVXL]+\b(?!['’]| [a-z]{0,3}'))|[§¶]")
_PRONOUN_I = re.compile(r"I(?:['’]| (?!of\b|and\b|to\b|in\b|shows\b)[a-z])")
_NEXT = re.compile(r"""["'“‘(\[]*([^\W\d_]+)(\.?)(?:['’]\w+)?(\s+(?:(?:and|of|for) )?[A-Z])?""")
_PERSON = re.compile(rf"(?:Mr|Mrs|Ms|Dr)\.|{_PRONOUN_I.pattern}")
_NAME_AND_VERB = re.compile(r"""["“]|[A-Z][a-z]+(?:['’]s)? (?!v\.|of )[a-z]""")
_CITATION = re.compile(r"\(|(?:[A-Z][\w'’]{0,9}\.(?! [A-Z][a-z]+ [a-z])|[A-Z]{2,}|Code|Rules?|Law)")
_VOLUME = re.compile(r"(?:\b\d{1,3}|[a-z]\.) $")
_INTRODUCTION = re.compile(
    r"\W*(?:At|By|Around|About|Before|After|From|Until|Since|In|On|(?:Shortly|Just) \w+)"
    r"(?:\s+[^\s,]+){0,3}\s*"
)


@cache
def common_words() -> frozenset[str]:
    return _words(COMMON_WORDS.read_text(encoding="utf-8"))


def is_clipped(word: str) -> bool:
    """Whether this may be an abbreviation that no list has, such as "diam" or "conc"."""
    return len(word) <= 6 and word.isalpha() and word.islower() and word not in common_words()


def opens_clause(following: str) -> bool:
    """Whether the text starts with a capitalised word such as "The" or "However"."""
    found = _NEXT.match(following)
    if not found or not found[1].istitle() or found[2]:
        return False
    return found[1].lower() in _OPENERS


def opens_sentence(following: str) -> bool:
    """Whether the text starts with a word that has its capital only at the start of a sentence."""
    found = _NEXT.match(following)
    if not found or not found[1].istitle() or (found[2] and found[1] in _CITED):
        return False
    # "Food" is a common word, but not in "Food and Drug Administration".
    return opens_clause(following) or (not found[3] and found[1].lower() in common_words())


def _is_modifier(before: str, word: str, following: str) -> bool:
    """Whether "U.S." or the like belongs to the next word, as in "U.S. Dollars"."""
    words = before.lower().split()
    if len(words) < 2 or _TERM.match(following):
        return True
    return word in _COUNTRIES and words[-1] != "the" and not words[-1].endswith(",")


def ends_sentence(before: str, word: str, following: str) -> bool | None:
    """Judge the stop after ``word``, or give None if that is no abbreviation.

    ``before`` is the sentence up to the word, or its end if it is long.
    """
    word = word.replace("’", "'")
    lower, found = word.lower(), _NEXT.match(following)
    capital = bool(found and found[1][0].isupper())

    def among(words: frozenset[str]) -> bool:
        return lower in words or word in words

    if among(_NUMBERED) and _NUMBER.match(following) and not _PRONOUN_I.match(following):
        return False
    if among(_LETTERED) and re.match(r"[A-HJ-Z]\b", following):
        return False
    if len(word) == 1 and word.isalpha():
        previous = before.split()[-1].lower() if before.strip() else ""
        if word == "v" or (word.islower() and not capital):
            return False
        if word.islower() or previous in _LABELS or previous[-1:].isdigit() or before[-1:] == "°":
            return capital and not re.match(r"[A-Z][a-z]{0,3}\.", following)
        return opens_clause(following) or bool(_PRONOUN_I.match(following))
    if among(_LEADING):
        return False
    if lower in _TIMES:
        return capital and not (_AFTER_TIMES.match(following) or _INTRODUCTION.fullmatch(before))
    if lower == "deg" and re.match(r"(?:[CF]|Celsius|Fahrenheit)\b", following):
        return False
    if lower in _FINAL and word.islower():
        return capital and not following.startswith("(") or opens_clause(following)
    if among(_TITLES):
        # "Main St." and "Elm Dr." are streets.
        street = word in ("St", "Dr") and re.search(r"(?:\s[A-Z]\w+|\d\w\w) $", before)
        return opens_sentence(following) if street else opens_clause(following)
    if among(_CITED):
        return capital and (opens_clause(following) or not _CITATION.match(following))
    closing = among(_CLOSING) or (word in _STATES and before.rstrip().endswith(","))
    if closing and not before.strip():  # "Sr. Agnes"
        return False
    if closing or among(_TRAILING) or word in _STATES or _DOTTED.fullmatch(word):
        if _INTRODUCTION.fullmatch(before):
            return opens_clause(following)
        if "." in word and word.isupper() and _is_modifier(before, word, following):
            return opens_clause(following) or bool(_PERSON.match(following))
        if closing and _NAME_AND_VERB.match(following) and not _AFTER_TIMES.match(following):
            return True
        return opens_sentence(following) or bool(_PERSON.match(following))
    if _NO_VOWEL.fullmatch(word) or (among(_NUMBERED) and lower not in common_words()):
        return capital
    # A law report is cited by volume, name and page: "13 How. 115".
    if word.istitle() and len(word) <= 5 and _VOLUME.search(before) and following[0].isdigit():
        return False
    return None
