"""What knows of neither people nor cards: guards, paging, CSV, charts and the API's plumbing."""
