"""What runs a site: its environment, keys, processes, web server, caches, logs and metrics."""
