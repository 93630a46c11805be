"""A team's own backlog: imported from its tracker, planned on the Kanban, and exported again."""
