"""An integer programme, and HiGHS, which is loaded only when one is solved."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from tabletrace.engine.kit.errors import Declined

Sum = dict[int, int]
"""A linear sum: each variable's coefficient, with the constant under `ONE`."""
ONE = -1
Values = Sequence[int]

_NODES = 200_000
"""A cap on the search that, unlike one on time, gives the same answer on any machine."""


class Row(Struct, frozen=True):
    """`total` is at least 0, or with `exact` just 0."""

    total: Sum
    exact: bool = False


def plus(one: Sum, other: Sum, times: int = 1) -> Sum:
    total = dict(one)
    for variable, factor in other.items():
        if combined := total.get(variable, 0) + times * factor:
            total[variable] = combined
        else:
            total.pop(variable, None)
    return total


def at_least(total: Sum, count: int) -> Row:
    return Row(plus(total, {ONE: -count}))


def at_most(total: Sum, count: int) -> Row:
    return Row(plus({ONE: count} if count else {}, total, -1))


def value_of(total: Sum, values: Values) -> int:
    return sum(factor * (1 if each == ONE else values[each]) for each, factor in total.items())


def is_met(row: Row, values: Values) -> bool:
    value = value_of(row.total, values)
    return value == 0 if row.exact else value >= 0


class Programme:
    """Whole numbers from 0 up to their `limits`."""

    def __init__(self, limits: Iterable[int], rows: Iterable[Row] = ()) -> None:
        self.limits = list(limits)
        self.rows = list(rows)

    def copy(self) -> "Programme":
        return Programme(self.limits, self.rows)

    def variable(self, limit: int) -> int:
        self.limits.append(limit)
        return len(self.limits) - 1

    def unless(self, rows: Iterable[Row]) -> int:
        """Add inequalities that need not hold if the variable returned is 1."""
        excused = self.variable(1)
        for row in rows:
            lowest = row.total.get(ONE, 0) + sum(
                factor * self.limits[each]
                for each, factor in row.total.items()
                if each != ONE and factor < 0
            )
            self.rows.append(Row(plus(row.total, {excused: max(0, -lowest)})))
        return excused

    def solve(self, costs: Mapping[int, int] = {}) -> Values | None:
        """The cheapest values that meet every row, or None if there are none."""
        if not all(is_met(row, ()) for row in self.rows if row.total.keys() <= {ONE}):
            return None
        if not self.limits:
            return []
        solver = _solver()
        solver.passModel(self._model(costs))
        solver.run()
        status = solver.getModelStatus().name
        if status == "kInfeasible":
            return None
        if status == "kOptimal":
            values = [round(value) for value in solver.getSolution().col_value]
            if all(is_met(row, values) for row in self.rows):
                return values
        raise Declined("The search for the unseen draws gave up. Ask the players for some of them.")

    def _model(self, costs: Mapping[int, int]) -> Any:
        import highspy

        count = len(self.limits)
        model: Any = highspy.HighsLp()
        starts, variables, factors = [0], list[int](), list[int]()
        for row in self.rows:
            for variable, factor in row.total.items():
                if variable != ONE:
                    variables.append(variable)
                    factors.append(factor)
            starts.append(len(variables))
        model.num_col_, model.num_row_ = count, len(self.rows)
        model.col_cost_ = [costs.get(variable, 0) for variable in range(count)]
        model.col_lower_, model.col_upper_ = [0] * count, self.limits
        model.row_lower_ = [-row.total.get(ONE, 0) for row in self.rows]
        model.row_upper_ = [
            -row.total.get(ONE, 0) if row.exact else highspy.kHighsInf for row in self.rows
        ]
        model.integrality_ = [highspy.HighsVarType.kInteger] * count
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_, matrix.index_, matrix.value_ = starts, variables, factors
        return model


def _solver() -> Any:
    from highspy import Highs

    solver = Highs()  # type: ignore[no-untyped-call]
    options = {"output_flag": False, "threads": 1, "mip_max_nodes": _NODES, "mip_rel_gap": 0.0}
    for name, value in options.items():
        solver.setOptionValue(name, value)
    return solver
