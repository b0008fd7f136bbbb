"""The edits that turn an output into its reference, where deleting a whole run is one edit."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Edit = Literal["same", "changed", "deleted", "inserted"]
_Row = NDArray[np.int32]
# Rows between two that are kept; the others are computed again on the way back.
_STRIDE = 128


def distance(output: Sequence[int], reference: Sequence[int]) -> int:
    """Inserting or changing a token costs 1; so does deleting any run of the output's tokens."""
    table = _Table(output, reference)
    row = lowest = table.columns
    for token in output:
        row, lowest = table.next_row(token, row, lowest)
    return int(row[-1])


def edits(output: Sequence[int], reference: Sequence[int]) -> list[Edit]:
    """One cheapest way, as a step for each token or pair of tokens."""
    return list(_Table(output, reference).way_back())[::-1]


class _Table:
    """Row i holds the cost from the first i tokens of the output to each start of the reference.

    `lowest` is each column's minimum so far. A deleted run starts from there, so a cell costs
    constant time and not a look at every earlier row.
    """

    def __init__(self, output: Sequence[int], reference: Sequence[int]) -> None:
        self.output, self.reference = output, np.array(reference, np.int32)
        self.columns = np.arange(len(reference) + 1, dtype=np.int32)

    def next_row(self, token: int, above: _Row, lowest: _Row) -> tuple[_Row, _Row]:
        row = lowest + 1
        np.minimum(row[1:], above[:-1] + (self.reference != token), out=row[1:])
        # Insertions: the cheapest cell to the left, plus the distance to it.
        row -= self.columns
        np.minimum.accumulate(row, out=row)
        row += self.columns
        return row, np.minimum(lowest, row)

    def way_back(self) -> Iterator[Edit]:
        kept = [(self.columns, self.columns)]
        for start in range(0, len(self.output) - _STRIDE, _STRIDE):
            kept.append(self._block(start, kept[-1])[-1])
        i, j = len(self.output), len(self.reference)
        # While a run is being deleted: the cost at which it started.
        run_from = None
        while kept:
            start = (len(kept) - 1) * _STRIDE
            block = self._block(start, kept.pop())
            while i > start:
                cost, (above, lowest) = block[i - start][0][j], block[i - start - 1]
                if run_from is not None and cost == run_from:
                    run_from = None
                if run_from is not None:
                    yield "deleted"
                    i -= 1
                elif j and self.output[i - 1] == self.reference[j - 1] and above[j - 1] == cost:
                    yield "same"
                    i, j = i - 1, j - 1
                elif j and above[j - 1] + 1 == cost:
                    yield "changed"
                    i, j = i - 1, j - 1
                elif lowest[j] + 1 == cost:
                    run_from = lowest[j]
                else:
                    yield "inserted"
                    j -= 1
        for _rest in range(j):
            yield "inserted"

    def _block(self, start: int, first: tuple[_Row, _Row]) -> list[tuple[_Row, _Row]]:
        rows = [first]
        for token in self.output[start : start + _STRIDE]:
            rows.append(self.next_row(token, *rows[-1]))
        return rows
