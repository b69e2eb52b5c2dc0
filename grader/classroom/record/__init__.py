"""What happened in a class, as it is kept: people, work, decisions and settings."""
