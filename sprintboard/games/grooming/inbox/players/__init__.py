"""The inbox task's scripted players."""
