"""Who may use each model, and how much of it."""
