"""What `sprintboard bench` measures."""
