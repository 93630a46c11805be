"""A team's own backlog: imported from its tracker, planned on the Kanban, and exported again.

A *board* is one such backlog. An *item* is one of its rows, and a *story* is an item that can be planned:
unfinished, and not an epic. The rules of planning are in `sprintboard.domain`.

    importing/    an uploaded export is previewed, and merged into a board's items and links
    team/         who is on the team, and which sprint is being planned
    planning/     the audit, moves, suggested plans, and the export
    forecasting/  the chance of finishing, finishing dates, and their charts
    writing/      locks a board, and writes to it without holding up the rest of the server
    access        which boards a caller may read or change
    history       undo and redo of every change
    jobs          hands plans, previews and other long computing to the workers
    moving        takes a board to another workspace
    removal       takes items and links off a board
    playing       a copy of a board as a task of the sprint game
    api/, pages/  REST and the browser, which only call the above
"""
