"""The operators' pages about the site and its logs, and what every app's such pages build on."""
