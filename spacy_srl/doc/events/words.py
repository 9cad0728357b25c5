"""The English words that the rules look for: closed classes by form, and verbs by action."""

from __future__ import annotations

from spacy.tokens import Token


def _set(words: str) -> frozenset[str]:
    found = {word.replace("_", " ") for word in words.split()}
    return frozenset(found | {word[:-3] + "ise" for word in found if word[3:].endswith("ize")})


def lower(token: Token) -> str:
    return token.lower_.replace("’", "'")


PREPOSITIONS = _set("""
    aboard about above across after against along alongside amid among amongst around as at before
    behind below beneath beside between beyond by despite down during for from in inside into like
    near of off on onto out outside over past per since through throughout to toward towards under
    underneath unlike until up upon via with within without
""")
TWO_WORD_PREPOSITIONS = _set("""
    out_of because_of due_to up_to next_to prior_to ahead_of away_from back_to along_with
    together_with instead_of according_to
""")
# Before a number these say "roughly", and belong to the phrase: "about 400 people".
APPROXIMATORS = _set("about around over under up_to between")
LOCATIVES = _set("""
    aboard above across along around at behind below beneath beside in inside near on outside
    throughout under within
""")
ARTICLES = _set("a an the his its their our my your")
DETERMINERS = ARTICLES | _set("this these those her some several another")
RELATIVES = _set("who whom which that")
CLAUSE_OPENERS = RELATIVES | _set("whose where when what how why whether if while because")
POSSESSIVES = _set("'s ' my your his her its our their whose")
PAUSES = _set(", ; : . ! ? -- – — ( ) ...")
QUOTATION_MARKS = frozenset({'"', "“", "”", "``", "''"})
PARTICLES = _set("up down out off in on away back over around through along apart aside forward")

BE = _set("be am is are was were been being 's 're 'm")
HAVE = _set("have has had having 've 'd")
MODALS = _set("will would shall should can could may might must ought 'll ca wo sha cannot")
DO = _set("do does did")
AUXILIARIES = BE | HAVE | MODALS | DO | _set("get gets got getting")
# With "to" they are auxiliaries: "has to", "is going to".
SEMI_MODALS = BE | HAVE | _set("going ought got used about")
NEGATIONS = _set("not n't never neither nor cannot")
NEGATIVE_ADVERBS = NEGATIONS | _set("no no_longer no_more nowhere never_again never_before")
NEGATIVE_PRONOUNS = _set("nobody nothing none neither no noone")
# The adverbs without "-ly" that stand between an auxiliary and its verb.
MID_ADVERBS = _set("""
    again all almost already also always better both either even ever first further just later long
    longer no now often once since sometimes soon still then therefore thus well yet
""")
HEDGES = _set("""
    allegedly almost apparently hopefully likely maybe nearly perhaps possibly presumably probably
    purportedly reportedly seemingly supposedly
""")
CONDITIONS = _set("""
    if unless whether assuming supposing lest provided_that providing_that in_case as_long_as
    so_long_as only_if even_if as_if as_though in_the_event on_condition on_the_condition
    to_the_extent
""")
# These are conditions only before a clause of their own: "provided you pay".
CLAUSAL_CONDITIONS = _set("provided providing suppose")
# With "no" these deny the whole clause: "under no circumstances".
OCCASIONS = _set("""
    account case circumstance circumstances condition conditions event instance means point stage
    time way
""")
# PropBank counts these as times, but they say how often or how soon, and not when.
NOT_TIMES = NEGATIVE_ADVERBS | _set("""
    again already always ever finally first frequently last latest longer occasionally often
    once_again previous rarely regularly repeatedly second seldom sometimes still third twice
    usually when whenever yet
""")
NOT_DONE = _set("without instead_of rather_than")
# A relative clause after these is about no one in particular: "anyone who breaks the rule".
NOBODY_IN_PARTICULAR = NEGATIVE_PRONOUNS | _set("any anybody anyone anything whoever")
# A clause with "that" after these is only somebody's thought: "the possibility that it failed".
THOUGHTS = _set("""
    accusation allegation argument assertion assumption belief chance charge claim concern condition
    contention doubt event evidence expectation fear guarantee hope hypothesis idea illusion
    impression indication likelihood myth notion opinion possibility prediction probability proof
    proposal report requirement risk rumor rumour sign speculation suggestion suspicion theory view
    worry
""")
# "According to" names a source before these, even with no comma to set it off.
INFORMANTS = _set("""
    account analyst article authorities data document estimate expert him her figure media
    newspaper official people police prosecutor record report researcher scientist source
    spokesman spokesperson spokeswoman statement study survey them witness witnesses
""")
IDIOMS = _set("""
    give_birth give_rise give_way make_sense make_sure pay_attention take_advantage take_care
    take_effect take_hold take_office take_part take_place
""")
NAMES_WITH_AND = _set("""
    antigua_and_barbuda bosnia_and_herzegovina kitts_and_nevis newfoundland_and_labrador
    trinidad_and_tobago turks_and_caicos
""")

# PropBank gives these nouns roles, but nothing happens in "the price of oil".
ABSTRACT_NOUNS = _set("""
    access account case chance copy cost effect end implication interest issue limit need number
    population price process rate regard relation relationship respect right round share sign
    size step value view way word
""")
# Their content is somebody's word or opinion, and that somebody is its source.
REPORTING = _set("""
    accuse acknowledge add admit affirm agree allege announce answer argue assert assume assure
    attest believe boast caution certify charge claim comment complain concede conclude confess
    confirm contend continue declare deny disclose doubt emphasize estimate exclaim explain feel
    forecast guess hint hypothesize imply indicate inform insist joke maintain mention note notify
    observe opine point_out posit post postulate predict proclaim promise quote reason recall reckon
    reiterate remark repeat reply report respond reveal rule rumor say scream shout speculate state
    stress suggest suppose suspect swear tell testify theorize think tweet vow warn whisper write
    yell
""")
# These report only before "that": "the court held that".
REPORTING_THAT = _set("advise calculate consider hold project propose represent submit warrant")
# The one who is judged did what follows: "accused him of stealing".
JUDGING = _set("""
    accuse acquit arrest blame charge commend condemn congratulate convict credit criticize fine
    fire forgive imprison indict jail praise prosecute punish reward sentence sue suspect thank
""")
# Their subject is that of an "-ing" form after them: "denied stealing", unlike "banned smoking".
SELF_DIRECTED = _set("""
    avoid begin consider continue deny enjoy finish keep quit recall regret remember risk start stop
    try
""")
# Their subject does what follows: "apologized for lying", "carried out an attack".
OWNING = _set("""
    admit apologize carry_out commit conduct confess do express guilty insist launch make perform
    plead responsible succeed undertake
""")
# Their content holds whether they do or not: "did not know that it had closed".
FACTIVE = _set("""
    angry aware discover explain find_out forget glad happy know learn notice pleased proud realize
    recognize regret remember resent sad sorry surprise surprised surprising unaware
""")
ASPECTUAL = _set("begin cease continue finish keep resume start stop")
# Their content happens if they do: "managed to escape", "forced him to resign".
IMPLICATIVE = _set("""
    be begin bother cause cease clear come compel continue convince dare demonstrate end_up evident
    find finish force get go go_on happen hear help keep keep_on lead let make manage mean obvious
    occur persuade proceed prompt prove remain remember resume see show start stop succeed true
    turn_out watch
""")
# Even a noun or an "-ing" form after these is only thought of, asked for or averted.
UNREALISED = _set("""
    abandon accuse advise advocate agree aim allow anticipate approve ask attempt authorize avert
    avoid await ban bar block call call_for call_off cancel charge consider contemplate delay demand
    deter discourage discuss dream encourage expect face favor fear forbid hope imagine insist
    intend need offer oppose order permit plan pledge postpone prefer prepare prevent prohibit
    promise propose recommend refrain refuse reject request require resist risk rule_out schedule
    seek suggest support suspect talk think threaten try urge veto vote wait want wish
""")
