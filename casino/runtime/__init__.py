"""What runs a site: its settings, processes, caches, logs, mail and error pages."""
