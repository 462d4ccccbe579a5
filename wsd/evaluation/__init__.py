"""Scoring methods against labelled data."""
