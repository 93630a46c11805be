from planning.boards.uploads import carry_out, unclaimed
from sprintboard.episodes.chores import Chore

imports = Chore("import_uploads", lambda: unclaimed().defer("content"), lambda batch: carry_out(batch[0]))
