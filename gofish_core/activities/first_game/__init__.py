"""A short, guided game that a child who can't read yet can win.

Every choice wins in 11 taps and under 130 words. Back returns to the last tap. In a notebook it is
`show(first_game())`.
"""
