"""What a handout runs in a student's notebook. It holds no answers."""
