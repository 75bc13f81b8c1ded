import os
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")


def test_the_sentences_are_shown_at_a_terminal_and_not_in_a_pipe(lab):
    (lab / "new.csv").write_text("text,hypothesis\nAnn sings loudly.,Ann sings.\n")
    command = [sys.executable, "-m", "rte_cli", "predict", "overlap", "new.csv"]
    command += ["--train", "sample-en/dev"]
    (line,) = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    assert line.startswith(b"1\tentailment\tscore ")

    reader, terminal = pty.openpty()
    subprocess.run(command, stdout=terminal, stderr=subprocess.DEVNULL, check=True)
    shown = os.read(reader, 4096)
    os.close(reader)
    os.close(terminal)
    assert line in shown and b"Ann sings loudly." in shown
