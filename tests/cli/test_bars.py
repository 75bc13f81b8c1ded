import io

import pytest
from rich.console import Console

from rte_cli.cli import bars

HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


def test_ctrl_c_as_the_bars_start_leaves_the_cursor_shown(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("threading.Thread.start", interrupt)
    screen = io.StringIO()
    display = bars.Bars(Console(file=screen, force_terminal=True))
    with pytest.raises(KeyboardInterrupt), display.track("Working", 1):
        pass
    assert 0 <= screen.getvalue().rfind(HIDE_CURSOR) < screen.getvalue().rfind(SHOW_CURSOR)
