"""A board's sprints: those that the import shows, and those that are planned, started and closed here."""
