"""Natural logic (MacCartney and Manning 2009): inference by a sequence of edits.

In the order of the work:

    starts                                  the two clauses, as trees of `semantics.words`
    pairing                                 which words stay
    edits                                   the edits, each with its lexical relation (`relations`)
    substitutions, quantifiers, deletions   where those relations come from
    inference                               projection and join, in some order of the edits
    search                                  the best of all these
    phrases                                 a model's judgement, where a relation is still missing
    obstacles                               what a failed sequence tells of the pair
    wording, spelling                       the steps and assumptions in words
"""
