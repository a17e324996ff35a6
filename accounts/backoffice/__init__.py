"""The operators' pages that set the site up, and what every app's back office builds on."""
