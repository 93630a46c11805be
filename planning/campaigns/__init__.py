"""The campaign in tables, in the admin and in the browser."""
