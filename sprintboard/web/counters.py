"""What this process counts for Prometheus. The other metrics are read from rows, in `site/metrics.py`."""

from prometheus_client import Counter

STEPS = Counter("sprintboard_steps", "Steps that this process has stored.", registry=None)
