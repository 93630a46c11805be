"""Product planning: six roles turn an idea into eight documents."""
