"""Carries the `veglas` command. Run it as `veglas` or as `python -m veglas`."""
