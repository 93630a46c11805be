"""The games inside other people's harnesses. Each harness is an optional extra, and needs no server."""
