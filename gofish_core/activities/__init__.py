"""Things to do on a page: each is a value that draws itself, and an action gives the next."""
