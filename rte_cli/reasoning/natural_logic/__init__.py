"""Natural logic (MacCartney and Manning 2009): inference by a sequence of edits.

In the order of the work:

    words, clauses, normal_forms    the two sentences, and where in the text to start
    pairing                         which words stay
    edits, lexicon, deletions       each edit and its lexical relation
    inference                       projection and join, in some order of the edits
    derivation                      the search over all of these
    phrases                         a model's judgement, where a relation is still missing
    obstacles                       what a failed derivation tells of the pair
"""
