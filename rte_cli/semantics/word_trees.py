"""Builds the tree of words (`words`) from the analysis of a sentence."""

from collections.abc import Iterable

from rte_cli.core.document import Document
from rte_cli.linguistics.tokens import lemma, normal
from rte_cli.semantics.lexicon import Lexicon
from rte_cli.semantics.structure import (
    Adjunct,
    Argument,
    Clause,
    Junction,
    Kind,
    Nominal,
    Property,
    Sort,
    Tense,
)
from rte_cli.semantics.words import Role, Word


def tree(document: Document, lexicon: Lexicon, sentence: Clause) -> Word:
    """Gives the highest word of a sentence."""
    builder = _Builder(document, lexicon)
    root = builder.clause(sentence, Tense.NONE)
    if sentence.question:
        root.adopt(builder.word(sentence.head, "?", "", ()), Role.QUESTION, True)
    return root


class _Builder:
    def __init__(self, document: Document, lexicon: Lexicon) -> None:
        self._document, self._lexicon = document, lexicon
        self._owned: set[int] = set()
        self._shared: set[Argument] = set()

    def word(self, head: int, key: str, tag: str, tokens: Iterable[int]) -> Word:
        return Word(self._document, self._lexicon, head, key, tag, self._take(tokens))

    def _take(self, tokens: Iterable[int]) -> tuple[int, ...]:
        """Gives those of the tokens that no word has yet."""
        free = tuple(each for each in tokens if each >= 0 and each not in self._owned)
        self._owned.update(free)
        return free

    def _spelt(self, *tokens: int) -> Word:
        key = " ".join(normal(self._document.tokens[each].text) for each in tokens)
        return self.word(tokens[0], key, "", tokens)

    def _junction(self, junction: Junction, members: list[Word]) -> Word:
        """Gives the word that joins a list.

        Its own token is the last conjunction before the last member.
        """
        if len(members) == 1:
            return members[0]
        start = min((i for each in members[-1].below() for i in each.tokens), default=0)
        tokens, before = self._document.tokens, range(start - 1, max(start - 6, -1), -1)
        links = [each for each in before if self._lexicon.of("conjunction", tokens[each])]
        junction = Junction.AND if junction is Junction.BUT else junction
        word = self.word(members[0].head, junction, "", links[:1])
        word.junction = junction
        for member in members:
            word.adopt(member, Role.CONJUNCT)
        return word

    def clause(self, clause: Clause, tense: Tense) -> Word:
        """Gives the highest word of a clause.

        What covers a whole list of clauses, such as a condition, is under its conjunction.
        """
        groups = [[clause]]  # by their subjects: [Ann sang, danced], [Bo slept]
        for each in clause.conjuncts:
            antecedent = each.subject and each.subject.antecedent
            if antecedent and antecedent is groups[-1][0].subject:
                groups[-1].append(each)
            else:
                groups.append([each])
        tense = tense if clause.tense is Tense.NONE else clause.tense
        members = [self._verbs(each, clause, tense) for each in groups]
        top = self._junction(clause.junction, members)
        self._frame(top, clause)
        return top

    def _frame(self, top: Word, clause: Clause) -> None:
        for adjunct in clause.adjuncts:
            if clause.is_condition(adjunct):
                self._adjunct(top, adjunct)
        self._unread(top, clause.unread, clausal=True)
        top.silent += self._take(clause.tokens)

    def _verbs(self, verbs: list[Clause], whole: Clause, tense: Tense) -> Word:
        """Reads one subject with its verbs. A bare verb shares the first's negation and modals."""
        first, *later = verbs
        if first is not whole and (first.conjuncts or not later):
            return self._junction(whole.junction, [self.clause(each, tense) for each in verbs])
        shared = [e for e in first.arguments if any(e in verb.arguments for verb in later)]
        self._shared.update(shared)  # "bought and sold cars"
        own = self._predicate(first, tense if first.tense is Tense.NONE else first.tense)
        top = self._junction(whole.junction, [own, *(self.clause(e, own.tense) for e in later)])
        for phrase in first.arguments:
            if phrase.filler is first.subject and first.kind is not Kind.EXISTENCE:
                if phrase.filler.sort is not Sort.GAP:
                    self._argument(top, phrase).is_subject = True
                own.gap = phrase if later or phrase.filler.sort is Sort.GAP else None
            elif phrase in shared:
                self._argument(top, phrase)
        bare = not any(each.auxiliaries or each.negation for each in later)
        untensed = all(each.tense is Tense.NONE for each in later)
        shares = whole.junction is Junction.OR or (untensed and whole.junction is Junction.AND)
        self._auxiliaries(top if bare and shares else own, first)
        if first is not whole:
            self._frame(top, first)
        return top

    def _predicate(self, clause: Clause, tense: Tense) -> Word:
        predicate, modals = clause.predicate, {each.token for each in clause.modals}
        helpers = self._take(each for each in clause.auxiliaries if each not in modals)
        if clause.kind is Kind.EXISTENCE and clause.subject:
            word = self._nominal(clause.subject)
        elif isinstance(predicate, Argument):
            word = self._phrase(predicate)
        elif isinstance(predicate, Nominal):
            word = self._nominal(predicate)
        elif predicate:
            word = self._property(predicate)
        elif clause.word:
            near, parts = self._document.children[clause.head], clause.word.split()[1:]
            particles = (i for i in near if lemma(self._document.tokens[i]) in parts)
            word = self.word(clause.head, clause.word, "VERB", sorted([clause.head, *particles]))
        else:
            word = self.word(clause.head, clause.kind, "", ())
        word.clause, word.tense, word.helpers = clause, tense, helpers
        for phrase in clause.arguments:
            if phrase.filler is not clause.subject and phrase not in self._shared:
                self._argument(word, phrase)
        for adverb in clause.adverbs:
            word.adopt(self._property(adverb), Role.MODIFIER, True)
        for adjunct in clause.adjuncts:
            if not clause.is_condition(adjunct):
                self._adjunct(word, adjunct)
        if clause.complement:
            word.adopt(self.clause(clause.complement.clause, tense), Role.COMPLEMENT, True)
        return word

    def _auxiliaries(self, word: Word, clause: Clause) -> None:
        if clause.negation:
            negator = word.adopt(self._spelt(*clause.negation), Role.NEGATION, True)
            negator.key = negator.is_a("plain_negator") or negator.key
        for modal in clause.modals:
            own = self.word(
                modal.token, lemma(self._document.tokens[modal.token]), "", [modal.token]
            )
            word.adopt(own, Role.MODAL, True).modal = modal
        if clause.only is not None:
            word.adopt(self._spelt(clause.only), Role.FOCUS, True)

    def _unread(self, word: Word, tokens: Iterable[int], clausal: bool = False) -> None:
        """Hangs unread tokens on a word.

        A token that was read, and leaves its clause opaque all the same, gives an empty word.
        """
        for index in tokens:
            own, tag = self._spelt(index), self._document.tokens[index].upos
            own.tag = tag * bool(
                own.tokens and tag in ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
            )
            word.adopt(own, Role.UNREAD, clausal)

    def _link(self, link: Argument | Adjunct, words: str, inner: Word, opener: int) -> Word:
        written = not (inner.nominal and inner.nominal.sort is Sort.GAP)
        tokens = range(opener + 1 - len(words.split()) * written, opener + 1)
        word = self.word(inner.head, words, "", tokens)
        word.link = link
        word.adopt(inner, Role.LINKED)
        return word

    def _adjunct(self, word: Word, adjunct: Adjunct) -> None:
        inner = self.clause(adjunct.clause, Tense.NONE)
        word.adopt(
            self._link(adjunct, adjunct.words, inner, adjunct.clause.opener), Role.MODIFIER, True
        )

    def _phrase(self, phrase: Argument) -> Word:
        inner = self._nominal(phrase.filler)
        return self._link(phrase, phrase.preposition, inner, phrase.filler.opener)

    def _argument(self, word: Word, phrase: Argument) -> Word:
        if phrase.preposition:
            return word.adopt(self._phrase(phrase), Role.MODIFIER, True)
        return word.adopt(self._nominal(phrase.filler), Role(phrase.role), True)

    def _nominal(self, nominal: Nominal) -> Word:
        own, parts = nominal.determiner, list[tuple[Word, Role]]()
        if nominal.only is not None:
            parts.append((self._spelt(nominal.only), Role.FOCUS))
        if nominal.sort not in (Sort.GAP, Sort.GROUP):
            tokens = (each for each in own.tokens if each != nominal.head)
            parts.append((self.word(nominal.head, own.words, "", tokens), Role.DETERMINER))
        if nominal.owner:
            parts.append((self._nominal(nominal.owner), Role.OWNER))
        if own.comparison and own.comparison.standard:
            parts.append((self._nominal(own.comparison.standard), Role.STANDARD))
        word = self._noun(nominal)
        for part, role in parts:
            word.adopt(part, role)
        return word

    def _noun(self, nominal: Nominal) -> Word:
        if nominal.members:
            read = self._nominal if nominal.sort is Sort.GROUP else self._noun
            word = self._junction(nominal.junction, list(map(read, nominal.members)))
            word.nominal, word.silent = nominal, self._take(nominal.tokens)
            return word
        tag = {Sort.NOUN: "NOUN", Sort.NAME: "PROPN", Sort.PRONOUN: "PRON"}.get(nominal.sort, "NUM")
        word = self.word(nominal.head, nominal.word, tag * bool(nominal.word), ())
        for each in map(self._property, nominal.properties):
            copied = each.tag == "NOUN" and each.is_a("imitation")
            word.adopt(each, Role.CONTENT if copied else Role.MODIFIER)
        for phrase in nominal.phrases:
            named = word.is_a("settlement") and phrase.filler.sort is Sort.NAME  # "the town of Ely"
            of = self._lexicon.signature("partitive", phrase.preposition)
            if of and (named or word.is_a("container")):
                word.adopt(self._nominal(phrase.filler), Role.CONTENT)
            else:
                word.adopt(self._phrase(phrase), Role.MODIFIER)
        for clause in (*nominal.relatives, *nominal.asides):
            top = self.clause(clause, Tense.NONE)
            # "A dog that is big and black" has two modifiers, as "a big black dog" has.
            listed = top.junction is Junction.AND and clause.kind is Kind.PROPERTY
            plain = listed and not any(each.clausal for each in top.children)
            for each in top.children if plain else [top]:
                word.adopt(each, Role.ASIDE if clause in nominal.asides else Role.MODIFIER)
        excepted = (at for each in nominal.exceptions for at in (each.opener, *each.tokens))
        self._unread(word, (*nominal.unread, *excepted))
        word.nominal, word.tokens = nominal, self._take(nominal.tokens)
        return word

    def _property(self, graded: Property) -> Word:
        members = [self._graded(each) for each in (graded, *graded.alternatives)]
        return self._junction(Junction.OR, members)

    def _graded(self, graded: Property) -> Word:
        """Gives the word of an adjective or an adverb.

        Of a phrase that is kept whole, such as "to live in Rome", all but the head is unread.
        """
        tokens, degree = graded.tokens or (graded.head,), len(graded.intensifier.split())
        whole = " " in graded.word and graded.tag in ("", "NOUN")
        key = lemma(self._document.tokens[graded.head]) if whole else graded.word
        word = self.word(
            graded.head, key, graded.tag or "ADJ", [graded.head] if whole else tokens[degree:]
        )
        word.graded = graded
        if whole:
            self._unread(word, (each for each in tokens if each != graded.head))
        elif degree:
            word.adopt(self._spelt(*tokens[:degree]), Role.DEGREE)
        if graded.comparison and (standard := graded.comparison.standard):
            word.adopt(self._nominal(standard), Role.STANDARD)
            word.silent = self._take([standard.opener])
        return word
