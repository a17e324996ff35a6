"""Backup, restore and change of key."""
