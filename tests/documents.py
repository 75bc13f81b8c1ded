"""Documents written out in full, so that a test needs no model."""

from dataclasses import replace

from rte_cli.core.alignment import Problem
from rte_cli.core.document import Document, Entity, Token
from rte_cli.views.base import Enricher


def document(words, entities=(), views=()):
    """From words such as `Dogs/dog/NOUN/2/nsubj`: form, lemma, tag, head (from 1), relation.

    All but the form may be left out. Entities are (start, end, type); views are config entries.
    """
    tokens, offset = [], 0
    for word in words.split():
        form, lemma, upos, head, deprel = (*word.split("/"), "", "", "", "")[:5]
        end = offset + len(form)
        lemma, upos, head = lemma or form.lower(), upos or "NOUN", int(head or 0) - 1
        tokens.append(Token(form, offset, end, lemma, upos, head=head, deprel=deprel or "root"))
        offset = end + 1
    text = " ".join(token.text for token in tokens)
    return enrich(Document(text, tuple(tokens), tuple(Entity(*each) for each in entities)), views)


def enrich(doc, views, language="en"):
    for spec in views:
        enricher = Enricher.model_validate(spec).in_language(language)
        doc = replace(doc, views=doc.views | {enricher.name: enricher.build(doc)})
    return doc


def problem(text, hypothesis, *views):
    """With the constituents of these views, or of all."""

    def constituents(doc):
        return [each for view in views or doc.views for each in doc.views[view].constituents]

    return Problem(text, hypothesis, constituents(text), constituents(hypothesis))
