"""The sprint game in tables, in the admin and on the Kanban."""
