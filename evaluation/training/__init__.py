"""Training runs, as the Runs page has them. The training itself is in `sprintboard.training`."""
