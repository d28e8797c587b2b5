"""A progress bar, for work that turns out to be long."""

from typing import NoReturn

from tqdm import tqdm

SECONDS_BEFORE_SHOWING = 2


def bar(total: int, unit: str, is_wanted: bool) -> "tqdm[NoReturn]":
    return tqdm(total=total, unit=unit, disable=not is_wanted, delay=SECONDS_BEFORE_SHOWING, leave=False, miniters=0)
