from sprintboard.episodes.chores import Chore
from sprintboard.episodes.grading import record_official_grades, ungraded

grading = Chore("grade_episodes", ungraded, record_official_grades, batch=100)
