"""Several browsers on one game or lesson. A room is a value; the server stores and shares it."""
