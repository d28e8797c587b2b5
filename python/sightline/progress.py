"""Signs of progress, for work that turns out to be long."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from tqdm import tqdm

SECONDS_BEFORE_SHOWING = 0.8


def bar(total: int, unit: str, is_wanted: bool) -> "tqdm[NoReturn]":
    return tqdm(total=total, unit=unit, disable=not is_wanted, delay=SECONDS_BEFORE_SHOWING, leave=False, miniters=0)


@contextmanager
def waiting(work: str) -> Iterator[None]:
    """Names work of unknown length, with a clock, in a terminal or a notebook. The work must release the GIL."""
    if "ipykernel" not in sys.modules and not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    done = threading.Event()

    def tick() -> None:
        with tqdm(desc=work, bar_format="{desc}, {elapsed}", delay=SECONDS_BEFORE_SHOWING, leave=False) as clock:
            while not done.wait(0.1):
                clock.update()

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
