"""The operators' pages, under /admin/."""
