"""Two sentences in every text format, as their publishers lay them out."""


def _tabs(text):
    lines = text.splitlines()
    return "".join((x if x.startswith("# ") else "\t".join(x.split())) + "\n" for x in lines)


WORDS = [("Kim", "gave", "up", "#", "5", "(", "_", ")"), ("Yes",)]

SAMPLES = {
    "conll05": """\
Kim    NNP    (S1(S(NP*)  (PER*)  -   -     (A0*)
gave   VBD    (VP*        *       08  give  (V*
up     RP     (PRT*)      *       -   -     *)
#      #      (NP*        *       -   -     (A1*
5      CD     *)          *       -   -     *)
-LRB-  -LRB-  (PRN*       *       -   -     *
_      SYM    *           *       -   -     (AM-TMP*)
-RRB-  -RRB-  *))))       *       -   -     *

Yes    UH     (S1(INTJ*)) *       -   -

""",
    "conll12": """\
#begin document (nw/tale); part 001
nw/tale  1  0  Kim    NNP    (TOP(S(NP*)  -     -   -  Ann  (PERSON)  (ARG0*)      (3)
nw/tale  1  1  gave   VBD    (VP*         give  08  2  Ann  *         (V*          -
nw/tale  1  2  up     RP     (PRT*)       -     -   -  Ann  *         *)           -
nw/tale  1  3  #      #      (NP*         pound -   1  Ann  (MONEY*   (ARG1*       (4
nw/tale  1  4  5      CD     *)           -     -   -  Ann  *)        *)           4)
nw/tale  1  5  -LRB-  -LRB-  (PRN*        -     -   -  Ann  *         *            -
nw/tale  1  6  _      SYM    *            -     -   -  Ann  *         (ARGM-TMP*)  -
nw/tale  1  7  -RRB-  -RRB-  *))))        -     -   -  Ann  *         *            -

nw/tale  1  0  Yes    UH     (TOP(INTJ*)) -     -   -  Ann  *  -

#end document
""",
    "propbank": """\
tale  0  0  Kim    NNP    (TOP(S(NP*)  -     -        (ARG0*)
tale  0  1  gave   VBD    (VP*         gift  give.08  (V*
tale  0  2  up     RP     (PRT*)       -     -        *)
tale  0  3  #      #      (NP*         -     -        (ARG1*
tale  0  4  5      CD     *)           -     -        *)
tale  0  5  -LRB-  -LRB-  (PRN*        -     -        *
tale  0  6  _      SYM    *            -     -        (ARGM-TMP*)
tale  0  7  -RRB-  -RRB-  *))))        -     -        *

tale  1  0  Yes    UH     (TOP(INTJ*)) -     -

""",
    "conll09": _tabs("""\
1 Kim  kim  kim  NNP NN  _ _ 2 2 SBJ  SBJ  _ _       A0
2 gave give give VBD VBD _ _ 0 0 ROOT ROOT Y give.08 _
3 up   up   up   RP  RP  _ _ 2 2 PRT  PRT  _ _       _
4 #    #    #    #   #   _ _ 2 2 OBJ  OBJ  _ _       A1
5 5    5    5    CD  CD  _ _ 4 2 NMOD OBJ  _ _       _
6 (    (    (    (   (   _ _ 7 7 P    P    _ _       _
7 _    _    _    SYM SYM _ _ 2 2 TMP  TMP  _ _       AM-TMP
8 )    )    )    )   )   _ _ 7 7 P    P    _ _       _

1 Yes  yes  yes  UH  UH  _ _ 0 0 ROOT ROOT _ _

"""),
    "conllu": _tabs("""\
# newdoc id = tale
# sent_id = tale-1
# text = Kim gave up #5 (_)
1   Kim  Kim  PROPN NNP   _ 2 nsubj  _ _             _       ARG0
2   gave give VERB  VBD   _ 0 root   _ _             give.08 V
3   up   up   ADP   RP    _ 2 prt    _ _             _       V
3.1 gave give VERB  VBD   _ _ _      _ _
4   #    #    SYM   #     _ 2 obj    _ SpaceAfter=No _       ARG1
5   5    5    NUM   CD    _ 4 nummod _ _             _       _
6   (    (    PUNCT -LRB- _ 7 punct  _ SpaceAfter=No _       _
7   _    _    SYM   SYM   _ 2 obl    _ SpaceAfter=No _       ARGM-TMP
8   )    )    PUNCT -RRB- _ 7 punct  _ _             _       _

# sent_id = tale-2
1   Yes  yes  INTJ  UH    _ 0 root   _ _             _

"""),
    "conllu-de": _tabs("""\
# sent_id tale-1
1   Kim    Kim  PROPN NE    _ 2 nsubj  _ _       A0
2-3 gaveup _    _     _     _ _ _      _ _
2   gave   give VERB  VVFIN _ 0 root   Y give.08 _
3   up     up   ADP   PTKVZ _ 2 prt    _ _       _
4   #      #    SYM   XY    _ 2 obj    _ _       A1
5   5      5    NUM   CARD  _ 4 nummod _ _       _
6   (      (    PUNCT $(    _ 7 punct  _ _       _
7   _      _    SYM   XY    _ 2 obl    _ _       AM-TMP
8   )      )    PUNCT $(    _ 7 punct  _ _       _

# sent_id tale-2
1   Yes    yes  INTJ  ITJ   _ 0 root   _ _

"""),
    "jsonl": """\
{"text": "Kim gave up #5 (_)", "frames": [{"predicate": [4, 11], "roleset": "give.08", \
"kind": "verb", "arguments": [{"role": "ARG0", "span": [0, 3], "head": [0, 3]}, \
{"role": "ARG1", "span": [12, 14], "head": [12, 13]}, \
{"role": "ARGM-TMP", "span": [16, 17], "head": [16, 17]}]}]}
{"text": "Yes", "frames": []}
""",
}
