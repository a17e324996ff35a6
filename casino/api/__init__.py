"""What every API request passes through: authentication, limits and error documents."""
