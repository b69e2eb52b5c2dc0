"""Each host starts its platform, and carries messages between a page and an app."""
