"""What is written for seasons, and casting its roles."""
