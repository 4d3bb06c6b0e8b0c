"""The lessons: a menu, a reader, and the exhibits that their pages show."""
