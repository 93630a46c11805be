from issues.duplicates import carry_out, due_searches
from sprintboard.episodes.chores import Chore

suggestions = Chore("find_duplicates", due_searches, lambda batch: carry_out(batch[0]))
