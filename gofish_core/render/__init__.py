"""State in, HTML and sentences out. Everything here draws only what one viewer may see."""
