"""Puts the apps together: settings, URLs, the ASGI and Celery apps, and the command line."""
