"""Sending audit reports and alarms to operators."""
