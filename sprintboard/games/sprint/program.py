"""A 0-1 program with goals in order of importance, solved by HiGHS."""

import time
from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from sprintboard.errors import ScenarioError

Terms = Mapping[int, float]
"""A linear sum: a coefficient for each column."""


class Program:
    def __init__(self) -> None:
        self._columns = 0
        self._rows: list[tuple[Terms, float, float]] = []

    def binary(self) -> int:
        self._columns += 1
        return self._columns - 1

    def constrain(self, terms: Terms, *, at_least: float = -inf, at_most: float = inf) -> None:
        self._rows.append((terms, at_least, at_most))

    def _allows(self, chosen: set[int]) -> bool:
        return all(
            low - 1e-9 <= sum(weight for column, weight in terms.items() if column in chosen) <= high + 1e-9
            for terms, low, high in self._rows
        )

    def maximise_in_order(
        self, goals: Sequence[Terms], seconds: float, start: set[int] | None = None
    ) -> tuple[set[int], float] | None:
        """The columns set to 1, and the largest gap left on any goal but the last. None if infeasible."""
        # Imported here because it loads numpy, which playing a generated board never needs.
        import highspy

        solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in (("output_flag", False), ("threads", 1), ("mip_rel_gap", 0.0)):
            solver.setOptionValue(name, value)
        everything = list(range(self._columns))
        solver.addVars(self._columns, [0] * self._columns, [1] * self._columns)
        solver.changeColsIntegrality(self._columns, everything, [1] * self._columns)
        solver.changeObjectiveSense(highspy.ObjSense.kMaximize)
        for terms, low, high in self._rows:
            solver.addRow(low, high, len(terms), list(terms), list(terms.values()))

        deadline = time.monotonic() + seconds
        best: list[float] = []
        if start is not None and self._allows(start):
            best = [float(column in start) for column in everything]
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
                best = [round(value) for value in solver.getSolution().col_value]
            elif not best:
                raise ScenarioError(f"The planner found no plan in {seconds:g} seconds.")
            reached = sum(weight * best[column] for column, weight in goal.items())
            if goal is not goals[-1] and solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                gap = max(gap, min(1.0, 1 - reached / max(info.mip_dual_bound, 1e-9)))
            solver.addRow(reached - 1e-6, inf, len(goal), list(goal), list(goal.values()))
        return {column for column, value in enumerate(best) if value}, gap
