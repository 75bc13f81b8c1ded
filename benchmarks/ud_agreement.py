"""Agreement of spaCy's trees with a UD treebank, before and after conversion.

    python benchmarks/ud_agreement.py en_ewt-ud-dev.conllu

The parser gets the gold words and sentences. Documents go to the two halves in turn: rules are
developed on the first, and the second is the one to report. LAS ignores subtypes, as in CoNLL 2018.
"""

import argparse
from collections import Counter
from itertools import groupby
from pathlib import Path

from rte_cli.annotators import conllu_format
from rte_cli.annotators.spacy import Spacy, read
from rte_cli.annotators.uniform import annotation


def parse(sentences, language):
    """For each sentence, (head, relation, tag) of each word: as parsed, and as converted."""
    annotator = Spacy().in_language(language)
    nlp, convert = annotator.pipeline()
    from spacy.tokens import Doc

    forms = ([row.form for row in sentence.rows] for sentence in sentences)
    docs = [Doc(nlp.vocab, each, sent_starts=[1] + [-1] * (len(each) - 1)) for each in forms]
    plain = list(nlp.pipe(doc.copy() for doc in docs))
    for parsed, doc in zip(plain, annotator.parse(docs), strict=True):
        words = read(doc.text, [parsed])
        before = [(w.head.index if w.head else -1, w.label.lower(), w.upos) for w in words]
        words = read(doc.text, [doc])
        if convert:
            convert(words)
        yield before, [(t.head, t.deprel, t.upos) for t in annotation(words, language).tokens]


def agreement(sentences, trees):
    """UAS, LAS, LAS without punctuation, and UPOS accuracy, in percent."""
    count = Counter()
    for sentence, tree in zip(sentences, trees, strict=True):
        for gold, (head, deprel, upos) in zip(sentence.rows, tree, strict=True):
            attached = head == gold.head
            labelled = attached and deprel.partition(":")[0] == gold.deprel.partition(":")[0]
            count.update(words=1, uas=attached, las=labelled, upos=upos == gold.upos)
            if gold.deprel != "punct":
                count.update(content=1, content_las=labelled)
    shares = [("uas", "words"), ("las", "words"), ("content_las", "content"), ("upos", "words")]
    return [100 * count[part] / count[whole] for part, whole in shares]


def halves(path):
    sentences = list(conllu_format.read(path.read_text(encoding="utf-8-sig"), path))
    # A sentence's id is its document's, a hyphen and a number; any other sentence stands alone.
    grouped = groupby(sentences, key=lambda each: each.id.rpartition("-")[0] or each.rows[0].line)
    documents = [list(group) for _, group in grouped]
    return [[each for document in documents[half::2] for each in document] for half in (0, 1)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("treebank", type=Path, help="a CoNLL-U file with gold trees")
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    print("| half | words | trees | UAS | LAS | LAS, no punctuation | UPOS |")
    print("| --- " * 7 + "|")
    for half, sentences in zip(
        ("development", "held out"), halves(arguments.treebank), strict=True
    ):
        size = sum(len(sentence.rows) for sentence in sentences)
        both = zip(*parse(sentences, arguments.language), strict=True)
        for stage, trees in zip(("as parsed", "converted"), both, strict=True):
            scores = " | ".join(f"{score:.1f}" for score in agreement(sentences, trees))
            print(f"| {half} | {size} | {stage} | {scores} |")


if __name__ == "__main__":
    main()
