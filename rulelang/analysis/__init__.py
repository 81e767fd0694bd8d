"""What the rules read, write and wait on, and which pieces are alike."""
