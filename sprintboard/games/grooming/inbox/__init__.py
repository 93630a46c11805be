"""The inbox task: a dozen new issues, and a tracker's history in which to look for their originals.

    tracker       issues in the order of their filing, with the maintainers' answers
    search        finds issues by their words, among those filed before a given one
    pack          a real tracker as one file; `packs` opens one by its name
    drawing       chooses an episode's inbox
    match         the moves, and what the player is shown
    grading       the score; `report` sums up a run for a maintainer
    validation    the probes that `sprintboard validate` plays; `fairness` has its checks

`sprintboard.backlogs.packing` makes a pack from an export.
"""
