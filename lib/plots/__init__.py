"""What lessons draw: a module for each topic, on one shared look (`style`) and `widgets`."""
