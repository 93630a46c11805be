"""A 0-1 program with goals in order of importance, solved by HiGHS."""

import time
from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from sprintboard.errors import ScenarioError

Terms = Mapping[int, float]
"""A linear sum: a coefficient for each column."""


def _total(terms: Terms, values: Sequence[float]) -> float:
    return sum(weight * values[column] for column, weight in terms.items())


class Program:
    def __init__(self) -> None:
        self._columns = 0
        self._rows: list[tuple[Terms, float, float]] = []

    def binary(self) -> int:
        self._columns += 1
        return self._columns - 1

    def constrain(self, terms: Terms, *, at_least: float = -inf, at_most: float = inf) -> None:
        self._rows.append((terms, at_least, at_most))

    def _allows(self, values: Sequence[float]) -> bool:
        return all(low - 1e-9 <= _total(terms, values) <= high + 1e-9 for terms, low, high in self._rows)

    def _solver(self) -> Any:
        # Imported here because it loads numpy, which playing a generated board never needs.
        import highspy

        solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in (("output_flag", False), ("threads", 1), ("mip_rel_gap", 0.0)):
            solver.setOptionValue(name, value)
        solver.addVars(self._columns, [0] * self._columns, [1] * self._columns)
        solver.changeObjectiveSense(highspy.ObjSense.kMaximize)
        for terms, low, high in self._rows:
            solver.addRow(low, high, len(terms), list(terms), list(terms.values()))
        return solver

    def maximise_in_parts(
        self, goal: Terms, *, keeping: tuple[Terms, float]
    ) -> tuple[float, list[float]] | None:
        """The most that the goal can be, and each column's share, if columns may lie between 0 and 1.

        `keeping` is another sum, and the least that it may be. None if infeasible.
        """
        import highspy

        solver, (kept, least) = self._solver(), keeping
        solver.addRow(least, inf, len(kept), list(kept), list(kept.values()))
        solver.changeColsCost(len(goal), list(goal), list(goal.values()))
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        return solver.getInfo().objective_function_value, solver.getSolution().col_value

    def maximise_in_order(
        self, goals: Sequence[Terms], seconds: float, start: set[int] | None = None
    ) -> tuple[set[int], float] | None:
        """The columns set to 1, and the largest gap left on any goal but the last. None if infeasible."""
        import highspy

        solver, everything = self._solver(), list(range(self._columns))
        solver.changeColsIntegrality(self._columns, everything, [1] * self._columns)
        deadline = time.monotonic() + seconds
        best: list[float] = []
        if start is not None and self._allows(given := [float(column in start) for column in everything]):
            best = given
        gap = 0.0
        for goal in [goal for goal in goals[:-1] if goal] + [goals[-1]]:
            solver.changeColsCost(self._columns, everything, [goal.get(column, 0) for column in everything])
            if best:
                solver.setSolution(self._columns, everything, best)
            # Each goal leaves the later ones some time.
            share = 1.0 if goal is goals[-1] else 0.75
            solver.setOptionValue("time_limit", max(0.05, (deadline - time.monotonic()) * share))
            solver.run()
            if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible and not best:
                return None
            info = solver.getInfo()
            if info.primal_solution_status == highspy.kSolutionStatusFeasible:
                found = [float(round(value)) for value in solver.getSolution().col_value]
                # A start that is as good on this goal is likely to be better on the later ones.
                if start is None or not best or _total(goal, found) > _total(goal, best) + 1e-9:
                    best = found
            elif not best:
                raise ScenarioError(f"The planner found no plan in {seconds:g} seconds.")
            reached = _total(goal, best)
            if goal is not goals[-1] and solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                gap = max(gap, min(1.0, 1 - reached / max(info.mip_dual_bound, 1e-9)))
            solver.addRow(reached - 1e-6, inf, len(goal), list(goal), list(goal.values()))
        return {column for column, value in enumerate(best) if value}, gap
