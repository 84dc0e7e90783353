"""The teacher's desk: demonstrate a position, or set one up."""
