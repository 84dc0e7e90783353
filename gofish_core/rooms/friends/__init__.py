"""A room for one game among friends."""
