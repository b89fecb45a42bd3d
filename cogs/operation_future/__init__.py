"""Operation Future at the table: rolls, heroes, sheets and conflicts. Adventures and seasons build on it."""
