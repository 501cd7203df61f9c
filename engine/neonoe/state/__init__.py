"""What a running universe holds. It is only data: the rules are functions of it."""
