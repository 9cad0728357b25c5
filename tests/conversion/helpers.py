def spans(sentence, frame=0):
    arguments = sentence.frames[frame].arguments
    return [(a.role, " ".join(sentence.words[slice(*a.span)])) for a in arguments]


def heads(sentence, frame=0):
    return [sentence.words[argument.head] for argument in sentence.frames[frame].arguments]


def arcs(sentence):
    """Each word as ``word/LABEL>head``."""
    tops = [sentence.words[head] if head >= 0 else "" for head in sentence.heads]
    return " ".join(map("{}/{}>{}".format, sentence.words, sentence.deps, tops))
