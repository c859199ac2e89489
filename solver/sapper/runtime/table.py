"""Rows of different lengths in two flat arrays, which kernels take as they are."""

from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numba.core import cgutils, types
from numba.core.imputils import impl_ret_borrowed
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array
from numpy.typing import NDArray

from sapper.runtime.jit import kernel

Indices = NDArray[np.uint32]
"""Unsigned, which spares kernels the test for a negative index."""


class Table(NamedTuple):
    """Row `i` is `items[start[i]:start[i + 1]]`."""

    start: Indices
    items: Indices


def _row(_: Any, table_type: Any, __: Any) -> tuple[Any, Any]:
    """Compiles `row` straight to machine code. A slice is slower to compile, and to run."""
    array_type = table_type.types[1]

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        (table, i), array = arguments, context.make_array(array_type)
        start, items = (array(context, builder, builder.extract_value(table, field)) for field in (0, 1))
        after = builder.add(i, i.type(1))
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, i, builder.sub(start.nitems, i.type(1)))
        begin, end = (builder.zext(builder.load(builder.gep(start.data, [at])), i.type) for at in (i, after))
        view, data, shape = (
            array(context, builder),
            builder.gep(items.data, [begin]),
            [builder.sub(end, begin)],
        )
        populate_array(view, data, shape, items.strides, items.itemsize, items.meminfo)
        return impl_ret_borrowed(context, builder, array_type, view._getvalue())

    return array_type(table_type, types.intp), generate


row: Callable[[Table, int], Indices] = intrinsic(_row)
"""One row of a table, for kernels."""


def table_of(rows: Sequence[Sequence[int]]) -> Table:
    return Table(np.cumsum([0, *map(len, rows)], dtype=np.uint32), np.fromiter(chain(*rows), np.uint32))


def list_at(table: Table, i: int) -> list[int]:
    """One row, for Python code."""
    items: list[int] = table.items[table.start.item(i) : table.start.item(i + 1)].tolist()
    return items


def lists_of(table: Table) -> list[list[int]]:
    items = table.items.tolist()
    return [items[begin:end] for begin, end in pairwise(table.start.tolist())]


def row_sums(table: Table, values: NDArray[np.generic]) -> NDArray[np.int64]:
    """For each row, the sum of the whole-number `values` at its items."""
    return np.diff(np.concatenate(([0], np.cumsum(values[table.items], dtype=np.int64)))[table.start])


@kernel
def transposed(table: Table, columns: int) -> Table:
    """For each item below `columns`, the rows that hold it, in order."""
    start, items = np.zeros(columns + 2, np.uint32), np.empty(table.start[-1], np.uint32)
    for item in table.items[: len(items)]:
        start[item + 2] += 1
    for column in range(columns):
        start[column + 2] += start[column + 1]
    for i in range(len(table.start) - 1):
        for item in row(table, i):
            items[start[item + 1]] = i
            start[item + 1] += 1
    return Table(start[:-1], items)
