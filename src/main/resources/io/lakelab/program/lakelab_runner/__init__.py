"""Runs a learner's code against a private lake, one cell at a time, as the kit asks."""
