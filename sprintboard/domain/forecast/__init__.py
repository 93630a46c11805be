"""Forecasts from a team's own finished work.

    amounts      `sprintboard.forecast`: how much is finished in the coming periods
    model        the statistical model behind every forecast
    record       how often the model's band held on a team's own past
    backtest     scores the model against plain resampling
    work         a team's dated stories, and their weeks of history
    days         counts working days
    outlook      that history carried forward, by working day
    sprints      the chance that a sprint finishes
    cycle_time   how long stories took
    report       what a team is told, `reporting` makes it, and `wording` says it in sentences
    alike        the finished stories that are most like a new one

NumPy and SciPy are slow to load, so `model` is imported where it is used.
"""
