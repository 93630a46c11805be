"""The chat completions protocol as providers really speak it. `Endpoint` is built from these parts."""
