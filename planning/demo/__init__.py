"""The demo: an invented team with half a year of history, in the middle of a sprint.

backlog     invents the team's export
workspace   imports it into a new workspace, for a user or a guest
proposal    leaves a proposal on its board to review, as an agent would
pages       opens it from the home page
"""
