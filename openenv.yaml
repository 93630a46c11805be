spec_version: 1
name: sprintboard
version: 0.1.0
type: space
runtime: fastapi
app: sprintboard.site.asgi:application
port: 8000
validation:
  # Shaped step rewards can be negative. In exam mode the only reward is the score, from 0 to 1.
  reward:
    range: [-15, 1]
    floor_margin: 0.5
    oracle_tolerance: 0.0
  resources:
    cpu: 2
    memory_mb: 1024
    disk_mb: 1024
    episode_timeout_s: 3600
  capabilities:
    verifier:
      kind: reward_channel
    task_api: true
  types:
    tags: [planning]
