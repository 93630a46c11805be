"""A board's forecasts. The rules are in `sprintboard.domain.forecast`.

work      a board's items, as dated stories, and `local_days` reads their times
reports   `board_forecast`, and the chance of a sprint or a plan
horizon   how far ahead a request looks
alike     the finished stories that are most like one
charts    what each chart shows, and `plot` lays one out
"""
