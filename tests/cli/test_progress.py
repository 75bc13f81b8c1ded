import io

import pytest
from rich.console import Console

from rte_cli.cli import bars, progress_lines
from rte_cli.core import progress

HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


def test_ctrl_c_as_the_bars_start_leaves_the_cursor_shown(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("threading.Thread.start", interrupt)
    screen = io.StringIO()
    display = bars.Bars(Console(file=screen, force_terminal=True))
    with pytest.raises(KeyboardInterrupt), display.track(progress.Status("Working", 1)):
        pass
    assert 0 <= screen.getvalue().rfind(HIDE_CURSOR) < screen.getvalue().rfind(SHOW_CURSOR)


@pytest.fixture
def wait(monkeypatch):
    """Lets some seconds pass, on a clock of the test's own."""
    waits = []
    for module in (progress, progress_lines):
        monkeypatch.setattr(module, "monotonic", lambda: sum(waits))
    return waits.append


@pytest.fixture
def piped():
    file = io.StringIO()
    with progress.shown_by(progress_lines.Lines(Console(file=file)).track):
        yield lambda: file.getvalue().splitlines()


def test_a_pipe_is_told_the_count_and_the_time_left_now_and_then(wait, piped):
    with progress.track("Annotating", 1440, "texts") as advance:
        wait(5)  # loading, which says nothing of the pace
        for _ in range(1440):
            wait(0.5)
            advance(1)
    assert piped()[:3] == [
        "Annotating...",
        "Annotating: 10 of 1,440 texts, about 12 min left.",
        "Annotating: 70 of 1,440 texts, about 11 min left.",
    ]
    assert 10 < len(piped()) < 25


def test_quick_work_has_one_line(wait, piped):
    with progress.track("Annotating", 9, "texts") as advance:
        for _ in range(9):
            wait(1)
            advance(1)
    assert piped() == ["Annotating..."]


def test_work_that_is_repeated_is_named_once(piped):
    for description in ("Training", "Training", "Aligning", "Training"):
        with progress.track(description):
            pass
    assert piped() == ["Training...", "Aligning...", "Training..."]


def test_the_time_left_follows_the_sizes_of_the_jobs_also_within_one(wait, piped):
    with progress.track_jobs("Aligning", [9000, 1000], [100, 300], "pairs") as end_job:
        for share in (0.1, 0.2, 0.05):  # the last is from a second, smaller call of the model
            wait(900)
            progress.partly_done(share)
        wait(5400)
        end_job()
        end_job()
    progress.partly_done(1)
    assert piped()[1:] == [
        "Aligning: 20 of 400 pairs, about 2 h 17 min left.",
        "Aligning: 100 of 400 pairs, about 15 min left.",
    ]


def test_a_bar_has_the_same_words_and_no_markup(wait, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen = io.StringIO()
    display = bars.Bars(Console(file=screen, force_terminal=True, width=120))
    with progress.shown_by(display.track), progress.track("[red]x", 10, "pairs") as advance:
        advance(1)
        wait(4)
        advance(1)
        display._bars.refresh()
    assert "[red]x" in screen.getvalue()
    assert "2 of 10 pairs, about 32 s left" in screen.getvalue()
