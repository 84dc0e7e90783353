"""What every host sends to a browser: the page shell and the scripts."""
