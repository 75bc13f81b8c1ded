"""What a reviewer asks of a corpus: cues, copies, doubtful labels, and its raters' agreement."""
