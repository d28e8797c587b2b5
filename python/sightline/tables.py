"""Tables, as pandas frames where pandas is installed."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from numpy.typing import NDArray


def of_rows(records: list[dict[str, Any]]) -> Any:
    """Without pandas, the rows themselves."""
    return _frame(records)


def of_columns(columns: Mapping[str, NDArray[Any]]) -> Any:
    """Without pandas, a dict of the columns, which matplotlib takes as `data=` too."""
    return _frame(dict(columns))


def _frame(data: Any) -> Any:
    if find_spec("pandas") is None:
        return data
    import pandas

    return pandas.DataFrame(data)
